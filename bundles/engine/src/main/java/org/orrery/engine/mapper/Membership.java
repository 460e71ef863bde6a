package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.api.transport.Peer;
import org.orrery.engine.history.History;
import org.orrery.engine.mapper.Attendee.Standing;
import org.orrery.engine.membership.Charter;
import org.orrery.engine.membership.Hearing;
import org.orrery.engine.membership.Office;
import org.orrery.engine.membership.Pulse;
import org.orrery.protocol.history.Conduct;
import org.orrery.protocol.history.Enrolment;
import org.orrery.protocol.message.MapVersion;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.model.Offer;

/** The members: which are there, which are lost, and how far each newcomer has got. */
final class Membership {
    private final Office office;

    private final History history;
    private final Changes changes;
    private final Hearing hearing;
    private final SortedMap<String, Attendee> attendees = new TreeMap<>();
    private Charter charter;
    private boolean hasGathered;

    Membership(Office office, Charter charter, History history, Changes changes, long nowNanos) {
        this.office = office;
        this.charter = charter;
        this.history = history;
        this.changes = changes;
        this.hearing = new Hearing(charter, nowNanos);
    }

    /** The mapper's own node. */
    String self() {
        return office.term().mapper();
    }

    Hearing hearing() {
        return hearing;
    }

    /** The candidates or the barred names have changed. */
    void amend(Charter amended) {
        charter = amended;
    }

    /** As {@link Charter#rank}, by the charter as it is now. */
    int rank(String node) {
        return charter.rank(node);
    }

    /** The offers of the members that have been shut out, once their work has been taken away. */
    List<Offer> outcasts() {
        return charter.barred().stream()
                .flatMap(id -> find(id).stream())
                .filter(node -> node.standing == Standing.LOST)
                .map(node -> node.offer)
                .toList();
    }

    /** A history names a member. */
    void expect(Enrolment enrolment, long nowNanos) {
        Offer offer = enrolment.offer();
        String id = offer.node().id();
        if (enrolment.retired()) {
            attendees.values().removeIf(each -> each.id.equals(id) && !each.isPresent());
        } else if (!attendees.containsKey(id)) {
            Attendee attendee =
                    newcomer(
                            offer,
                            id.equals(office.fallen()) ? Standing.LOST : Standing.AWAITED,
                            nowNanos);
            // One that was draining has most likely been switched off.
            attendee.awaitedUntilNanos =
                    nowNanos
                            + (hasGathered || offer.draining()
                                            ? charter.lostAfter()
                                            : office.grace())
                                    .toNanos();
            attendees.put(id, attendee);
        }
    }

    /**
     * Takes in a report of a node that follows this mapper, and returns the node unless a later one
     * has been heard.
     *
     * @param restarted told first if the node has started again, and has yet to say what it holds
     * @param strayed told first if it has acted on another mapper's map since it was seated
     */
    Optional<Attendee> hear(
            Report report, long nowNanos, Consumer<String> restarted, Consumer<String> strayed) {
        Attendee node =
                attendees.computeIfAbsent(
                        report.sender(),
                        id -> newcomer(report.offer(), Standing.AWAITED, nowNanos));
        Attendee.Visit visit = node.visit;
        if (visit != null && isStale(report, visit.report, node.isPresent())) {
            return Optional.empty();
        }
        MapVersion map = report.map();
        if (visit == null || !isOfOneBoot(report, visit.report)) {
            restarted.accept(node.id);
            node.visit =
                    new Attendee.Visit(
                            report,
                            new Pulse(charter, report.stalledMillis(), nowNanos),
                            new Correspondence(history, node.id, report.stamp().boot(), charter));
            admit(node, nowNanos);
        } else {
            visit.pulse.heard(report.stalledMillis(), nowNanos);
            visit.report = report;
            if (node.isSeated() && map != null && !map.term().equals(office.term())) {
                strayed.accept(node.id);
                admit(node, nowNanos);
            } else if (!node.isPresent()) {
                admit(node, nowNanos);
            }
        }
        if (!node.offer.equals(report.offer())) {
            node.offer = report.offer();
            changes.regroup();
        }
        if (report.vitals() != null && report.vitals().departsFrom(node.plannedFor)) {
            node.plannedFor = report.vitals();
            changes.outdateEstimates();
        }
        node.willAtNanos = null;
        return Optional.of(node);
    }

    /** Moves a node on, once the facts of its last report have been taken in. */
    void advance(Attendee node) {
        Report report = node.report();
        if (!node.correspondence().isCurrent()) {
            return;
        }
        if (node.standing == Standing.ARRIVING) {
            node.standing = Standing.HEARD_OUT;
        }
        if (node.standing == Standing.HEARD_OUT
                && (report.map() == null
                        || (node.unseatedIn != null && report.hasSeen(node.unseatedIn)))) {
            node.standing = Standing.HALTED;
        }
    }

    void seat(Attendee node) {
        node.standing = Standing.SEATED;
        node.weighed.clear();
        changes.regroup();
    }

    /** A node has another record in votes, which may set it aside or restore it. */
    void judge(Conduct conduct) {
        find(conduct.node())
                .ifPresent(
                        node -> {
                            node.strikes = conduct.strikes();
                            changes.regroup();
                        });
    }

    /** A broker has lost a node. Says whether the node should be asked if it lives. */
    boolean readWill(String id, long nowNanos) {
        Attendee node = attendees.get(id);
        if (node == null || !node.isPresent() || id.equals(self())) {
            return false;
        }
        if (node.willAtNanos == null) {
            node.willAtNanos = nowNanos;
        }
        return true;
    }

    /** Lets time pass, and returns the nodes that it has lost. */
    List<String> age(long nowNanos) {
        List<String> lost = new ArrayList<>();
        for (Attendee node : attendees.values()) {
            if (hearing.isImpaired()) {
                excuse(node, nowNanos);
            } else if (!node.id.equals(self()) && isGone(node, nowNanos)) {
                node.standing = Standing.LOST;
                node.unsettledAtNanos = nowNanos;
                lost.add(node.id);
                changes.regroup();
            }
        }
        if (!hasGathered && knowsOwnHistory() && haveReached(Standing.HEARD_OUT, nowNanos)) {
            hasGathered = true;
            changes.regroup();
        }
        return lost;
    }

    /** Whether the mapper has heard all that there was to hear when it took office. */
    boolean hasGathered() {
        return hasGathered;
    }

    /** Whether no node is still to tell of work that it has started on its own account. */
    boolean isSettled(long nowNanos) {
        return hasGathered && haveReached(Standing.HALTED, nowNanos);
    }

    /** Those that the mapper has yet to hear out. */
    List<String> awaited() {
        return attendees.values().stream()
                .filter(each -> each.standing.compareTo(Standing.HEARD_OUT) < 0)
                .map(each -> each.id)
                .toList();
    }

    Collection<Attendee> all() {
        return attendees.values();
    }

    List<Attendee> present() {
        return attendees.values().stream().filter(Attendee::isPresent).toList();
    }

    Optional<Attendee> find(String node) {
        return Optional.ofNullable(attendees.get(node));
    }

    boolean isCandidate(String node) {
        return charter.isCandidate(node);
    }

    boolean isPresent(String node) {
        Attendee attendee = attendees.get(node);
        return attendee != null && attendee.isPresent();
    }

    /** The nodes that are there and their annexes, as schedulers see them. */
    List<Node> nodes() {
        return present().stream().flatMap(Attendee::nodes).toList();
    }

    /** One of those. An annex goes with its adapter, even while it has attempts. */
    Optional<Node> node(String id) {
        Attendee host = attendees.get(Node.hostOf(id));
        if (host == null || !host.isPresent()) {
            return Optional.empty();
        }
        return Node.isAnnex(id)
                ? host.annexes().stream().filter(annex -> annex.id().equals(id)).findAny()
                : Optional.of(host.node());
    }

    /** The same, for one that has a lease, with a stand-in for an annex that has gone. */
    Node nodeInUse(String id) {
        return node(id).orElseGet(
                        () ->
                                new Node(id, 1, Resources.NONE, Set.of())
                                        .closed("it is not offered"));
    }

    /** Those nodes, and the links that their settings state. */
    Network network() {
        return new Network(
                nodes(), present().stream().flatMap(node -> node.offer.links().stream()).toList());
    }

    /** A node's addresses, of which there are none if it has been retired. */
    Peer peer(String node) {
        return find(node).map(Attendee::peer).orElseGet(() -> new Peer(node, List.of()));
    }

    /** Whether a fact would outlast the loss of a node, or else no second node could store it. */
    boolean isSafe(String key) {
        return isSafe(history.position(key));
    }

    /** The same, for all of the history up to a position. */
    boolean isSafe(long position) {
        long copies =
                present().stream()
                        .filter(each -> each.correspondence().syncedByNode() >= position)
                        .count();
        return copies >= 2
                || (copies == 1
                        && attendees.values().stream().filter(Attendee::isOpen).count() < 2);
    }

    /** How much of the mapper's history every member has journalled, lost ones too. */
    long syncedByAll() {
        return !hasGathered
                ? 0
                : attendees.values().stream()
                        .mapToLong(
                                each ->
                                        each.visit == null
                                                ? 0
                                                : each.correspondence().syncedByNode())
                        .min()
                        .orElse(0);
    }

    /** Whether the mapper's node is draining or full, and another candidate is neither. */
    boolean shouldResign() {
        return hasGathered
                && find(self()).filter(Attendee::isOpen).isEmpty()
                && attendees.values().stream()
                        .anyMatch(
                                each ->
                                        each.isSeated()
                                                && each.isOpen()
                                                && charter.isCandidate(each.id));
    }

    private Attendee newcomer(Offer offer, Standing standing, long nowNanos) {
        int strikes =
                history.find(Conduct.keyOf(offer.node().id()), Conduct.class)
                        .map(Conduct::strikes)
                        .orElse(0);
        return new Attendee(offer, standing, strikes, nowNanos);
    }

    private void admit(Attendee node, long nowNanos) {
        node.unsettledAtNanos = nowNanos;
        node.standing = Standing.ARRIVING;
        node.awaitedUntilNanos = nowNanos + charter.regroup().toNanos();
        node.unseatedIn = null;
        node.weighed.clear();
        node.correspondence().hurry();
        changes.regroup();
    }

    private void excuse(Attendee node, long nowNanos) {
        node.willAtNanos = null;
        if (node.visit != null) {
            node.visit.pulse.excuse(nowNanos);
        }
        long soonest = nowNanos + charter.lostAfter().toNanos();
        if (node.awaitedUntilNanos - soonest < 0) {
            node.awaitedUntilNanos = soonest;
        }
    }

    private boolean isGone(Attendee node, long nowNanos) {
        if (charter.barred().contains(node.id)) {
            return node.standing != Standing.LOST;
        }
        if (!node.isPresent()) {
            return node.standing == Standing.AWAITED && nowNanos - node.awaitedUntilNanos >= 0;
        }
        Pulse pulse = requireNonNull(node.visit).pulse;
        return pulse.hasStopped(nowNanos)
                || (node.willAtNanos != null && nowNanos - node.willAtNanos >= pulse.answerNanos());
    }

    private boolean knowsOwnHistory() {
        return find(self())
                .filter(own -> own.isPresent() && own.standing != Standing.ARRIVING)
                .isPresent();
    }

    private boolean haveReached(Standing standing, long nowNanos) {
        return attendees.values().stream()
                .allMatch(
                        each ->
                                each.standing.compareTo(standing) >= 0
                                        || nowNanos - each.awaitedUntilNanos >= 0);
    }

    private static boolean isStale(Report report, Report known, boolean isPresent) {
        if (isOfOneBoot(report, known)) {
            return report.stamp().serial() <= known.stamp().serial();
        }
        // A node whose disk was wiped counts its boots from 1 again, and must be able to return.
        return report.stamp().boot() <= known.stamp().boot() && isPresent;
    }

    private static boolean isOfOneBoot(Report one, Report other) {
        return one.stamp().boot() == other.stamp().boot()
                && one.offer().pid() == other.offer().pid();
    }
}
