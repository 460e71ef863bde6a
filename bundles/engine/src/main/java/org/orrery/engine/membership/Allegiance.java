package org.orrery.engine.membership;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.message.Beacon;
import org.orrery.protocol.message.Stamp;
import org.orrery.protocol.message.Term;

/**
 * One node's choice of a mapper. It follows the best-ranked one that echoes its reports, and
 * without one it tries broker after broker.
 *
 * <p>There is no vote, since a group that is cut off must keep working. A candidate without a
 * mapper waits its turn and takes office, and leaves it once a better one hears it.
 */
public final class Allegiance {
    /** Terms remembered, so that a late beacon of an old one is known for what it is. */
    private static final int MAX_CONTACTS = 32;

    /** Turns are this many times longer after a start, as nodes boot at different speeds. */
    private static final int COLD_TURN = 4;

    /** Term numbers fit in a JSON number, whoever reads it. */
    private static final long TERM_NUMBERS = 1L << 51;

    private final String node;
    private final long boot;

    private final Hearing hearing;
    private final SplittableRandom random;
    private final long startedAtNanos;
    private final Map<Term, Contact> contacts = new LinkedHashMap<>();
    private Charter charter;
    private @Nullable Office office;
    private @Nullable Term followed;
    private @Nullable Contact lastLeader;
    private long ledAtNanos;
    private long settledAtNanos;
    private boolean mustListen;
    private int broker;
    private long reports;

    /** A node that has just started. */
    public Allegiance(String node, long boot, Charter charter, long seed, long nowNanos) {
        this.node = node;
        this.boot = boot;
        this.charter = charter;
        this.hearing = new Hearing(charter, nowNanos);
        this.random = new SplittableRandom(seed);
        this.startedAtNanos = nowNanos;
        this.ledAtNanos = nowNanos;
        this.settledAtNanos = nowNanos;
        this.mustListen = true;
    }

    /** Call this at the start of each step. */
    public void beginStep(long nowNanos) {
        hearing.step(nowNanos);
        if (hearing.isImpaired()) {
            contacts.values()
                    .forEach(each -> each.excuse(nowNanos - hearing.pausedForNanos(), nowNanos));
            ledAtNanos = nowNanos;
        }
        // A mapper that was frozen has most likely been replaced, and should not depose its heir.
        if (office != null
                && hearing.pausedForNanos() >= charter.lostAfter().toNanos()
                && charter.candidates().size() > 1) {
            office = null;
            mustListen = true;
        }
    }

    /** The node has gained a broker, or lost its last. */
    public void setConnected(boolean connected) {
        hearing.setConnected(connected);
    }

    /** Whether this node can be the mapper, by the charter as it is now. */
    public boolean isCandidate() {
        return charter.isCandidate(node);
    }

    /** The candidates have changed. A mapper that is none any more is given up at once. */
    public void amend(Charter amended) {
        charter = amended;
        contacts.keySet().removeIf(term -> !amended.isCandidate(term.mapper()));
        if (office != null && !amended.isCandidate(node)) {
            office = null;
        }
        if (followed != null) {
            broker = amended.rank(followed.mapper());
        }
    }

    /** Takes in a beacon, and says whether its mapper should be sent a report at once. */
    public boolean heard(Beacon beacon, long nowNanos) {
        Contact contact = contacts.get(beacon.term());
        if (contact == null) {
            contact = new Contact(charter, beacon, nowNanos);
            contacts.put(beacon.term(), contact);
            if (contacts.size() > MAX_CONTACTS) {
                contacts.values()
                        .remove(
                                Collections.max(
                                        contacts.values(),
                                        Comparator.comparing(
                                                (Contact each) -> !each.isAlive(nowNanos))));
            }
        } else if (beacon.serial() > contact.beacon().serial()) {
            contact.heard(beacon, nowNanos);
        } else {
            return false;
        }
        Stamp echo = beacon.echoes().get(node);
        // A twin of this node may have the same count of boots, but not reports yet to be written.
        if (echo == null
                || echo.boot() != boot
                || echo.serial() > reports
                || echo.uptimeMillis() > uptimeMillis(nowNanos)) {
            return true;
        }
        contact.echoed(startedAtNanos + Duration.ofMillis(echo.uptimeMillis()).toNanos());
        for (Contact other : contacts.values()) {
            other.compareWith(contact, nowNanos);
        }
        return false;
    }

    /** A broker has lost its connection to {@code mapper}. */
    public void readWill(String mapper) {
        contacts.values().stream()
                .filter(each -> each.term().mapper().equals(mapper))
                .forEach(Contact::readWill);
    }

    /**
     * Chooses a mapper and a broker, once a step's messages are in.
     *
     * @param isOpen whether the node takes work. One that does not is the last choice for mapper
     */
    public void decide(boolean isOpen, long nowNanos) {
        Contact best =
                contacts.values().stream()
                        .filter(
                                each ->
                                        !each.term().mapper().equals(node)
                                                && each.hearsUs(nowNanos))
                        .min(
                                Comparator.comparingInt(
                                                (Contact each) ->
                                                        charter.rank(each.term().mapper()))
                                        .thenComparingLong(each -> each.echoAgeNanos(nowNanos)))
                        .orElse(null);
        if (office != null && mustLeave(office.term(), best)) {
            office = null;
        } else if (office == null && best == null && isOurTurn(isOpen, nowNanos)) {
            office = newOffice(nowNanos);
        }
        Term next = office != null ? office.term() : best == null ? null : best.term();
        if (next != null) {
            ledAtNanos = nowNanos;
            mustListen = false;
            lastLeader = contacts.get(next);
        }
        if (next != null && !next.equals(followed)) {
            // Nodes that share a broker can hand outputs over without the mapper.
            broker = charter.rank(next.mapper());
            settledAtNanos = nowNanos;
        }
        followed = next;
        if (isAdrift(nowNanos) && nowNanos - settledAtNanos >= charter.suspectNanos()) {
            broker++;
            settledAtNanos = nowNanos;
        }
    }

    /** The mapper whose maps count. */
    public Optional<Term> followed() {
        return Optional.ofNullable(followed);
    }

    /** That mapper's latest beacon. */
    public Optional<Beacon> beacon() {
        return followed().map(contacts::get).map(Contact::beacon);
    }

    /** The office that this node should hold now. */
    public Optional<Office> office() {
        return Optional.ofNullable(office);
    }

    /** The broker to use, counted round and round the cluster's list. */
    public int broker() {
        return broker;
    }

    /** Whether reports should go through every broker, to be found by a mapper or a better one. */
    public boolean isSeeking(long nowNanos) {
        return office == null ? isAdrift(nowNanos) : hearsAnother(nowNanos);
    }

    /** The stamp of a report that is written now. */
    public Stamp stamp(long nowNanos) {
        return new Stamp(boot, ++reports, uptimeMillis(nowNanos));
    }

    private long uptimeMillis(long nowNanos) {
        return Duration.ofNanos(nowNanos - startedAtNanos).toMillis();
    }

    private boolean isAdrift(long nowNanos) {
        return office == null
                && followed()
                        .map(contacts::get)
                        .map(leader -> leader.isShaky(nowNanos))
                        .orElse(true);
    }

    private boolean hearsAnother(long nowNanos) {
        return contacts.values().stream()
                .anyMatch(each -> !each.term().mapper().equals(node) && each.isAlive(nowNanos));
    }

    private boolean mustLeave(Term own, @Nullable Contact best) {
        Contact self = contacts.get(own);
        return (self != null && self.beacon().resigning())
                || (best != null && charter.rank(best.term().mapper()) < charter.rank(node));
    }

    private boolean isOurTurn(boolean isOpen, long nowNanos) {
        int count = charter.candidates().size();
        if (!isCandidate()) {
            return false;
        }
        if (count == 1
                || (boot == 1 && charter.rank(node) == 0 && mustListen && lastLeader == null)) {
            // Nobody else can be the mapper, or the cluster is new.
            return true;
        }
        String previous = lastLeader == null ? null : lastLeader.term().mapper();
        long ahead =
                charter.candidates().stream()
                        .limit(charter.rank(node))
                        .filter(each -> !each.equals(previous))
                        .count();
        long turns = (isOpen ? ahead : ahead + 2L * count) * (lastLeader == null ? COLD_TURN : 1);
        long wait = turns * charter.period().toNanos();
        if (mustListen) {
            wait += charter.suspectNanos();
        }
        if (hearsAnother(nowNanos)) {
            // There is a mapper, and each broker deserves a try at reaching it.
            wait += count * charter.lostAfter().toNanos();
        }
        return !hearing.isImpaired() && nowNanos - ledAtNanos >= wait;
    }

    private Office newOffice(long nowNanos) {
        Term term = new Term(node, random.nextLong(TERM_NUMBERS));
        if (lastLeader == null) {
            return new Office(term, null, charter.regroup());
        }
        String previous = lastLeader.term().mapper();
        boolean fell =
                !lastLeader.isAlive(nowNanos)
                        && !lastLeader.beacon().resigning()
                        && !previous.equals(node);
        return new Office(term, fell ? previous : null, charter.lostAfter());
    }
}
