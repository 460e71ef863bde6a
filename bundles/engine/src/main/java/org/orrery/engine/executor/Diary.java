package org.orrery.engine.executor;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.engine.history.Feed;
import org.orrery.engine.history.History;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Checkpoint;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.history.Logbook;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.history.Page;
import org.orrery.protocol.history.Ruling;
import org.orrery.protocol.message.Beacon;
import org.orrery.protocol.message.Briefing;
import org.orrery.protocol.message.Term;

/** A node's history, kept in step with its journal and with its mapper's history. */
final class Diary {
    /** The journal is written afresh once it holds this many entries more than twice the facts. */
    private static final int JOURNAL_SLACK = 2_000;

    /** How much of an open job's age is lost if every node stops. */
    private static final long AGE_PERIOD_NANOS = Duration.ofSeconds(5).toNanos();

    /** The same for an ended job's, which counts towards its expiry. */
    private static final long ENDED_AGE_PERIOD_NANOS = Duration.ofHours(1).toNanos();

    private final History history = new History();
    private final List<Fact> unwritten = new ArrayList<>();

    // What may be said only once the journal has been synced, with the ticket that it waits for.
    private final Map<Asset, Long> beingKept = new LinkedHashMap<>();
    private final NavigableMap<Long, Long> readByTicket = new TreeMap<>();

    private long ticket;
    private boolean needsSync;
    private int journalled;
    private long agedAtNanos;
    private long allAgedAtNanos;
    private boolean hasReleased;
    private @Nullable Exchange exchange;

    Diary(List<Fact> journal, long nowNanos) {
        journal.forEach(fact -> history.learn(fact, null, nowNanos));
        journalled = journal.size();
        history.missions()
                .records()
                .forEach(
                        record ->
                                history.missions()
                                        .lots(record.mission().name())
                                        .forEach(lot -> inherit(lot, nowNanos)));
        allAgedAtNanos = nowNanos;
        agedAtNanos = nowNanos;
    }

    History history() {
        return history;
    }

    /** Something has happened on this node. */
    void add(Fact fact, long nowNanos) {
        learn(fact, null, nowNanos);
    }

    /** The same, for what should not have to be done again after a power cut. */
    void addDurably(Fact fact, long nowNanos) {
        add(fact, nowNanos);
        needsSync = true;
    }

    /** A map names a job. */
    void told(JobRecord job, Term term, long nowNanos) {
        learn(job, term, nowNanos);
    }

    /** What this node has of an asset, or is about to say that it has. */
    Holding.State holding(Asset asset) {
        return beingKept.containsKey(asset)
                ? Holding.State.KEPT
                : history.find(Holding.keyOf(asset), Holding.class)
                        .map(Holding::state)
                        .orElse(Holding.State.GONE);
    }

    boolean isBeingKept(Asset asset) {
        return beingKept.containsKey(asset);
    }

    /** All of an asset is in the store. */
    void hold(Asset asset, long nowNanos) {
        if (holding(asset) == Holding.State.GONE) {
            add(new Holding(asset, Holding.State.HELD), nowNanos);
            passOn(asset, nowNanos);
        }
    }

    /** An asset has been synced. The mapper is told once the journal has been too. */
    void keep(Asset asset, long nowNanos) {
        unwritten.add(new Holding(asset, Holding.State.KEPT));
        beingKept.put(asset, nextTicket());
        passOn(asset, nowNanos);
    }

    /** An asset is not whole, or is to be deleted. */
    void lose(Asset asset, long nowNanos) {
        Holding gone = new Holding(asset, Holding.State.GONE);
        if (beingKept.remove(asset) != null) {
            unwritten.add(gone);
        }
        add(gone, nowNanos);
    }

    /** All that this node holds. */
    List<Asset> assets(long nowNanos) {
        return Stream.concat(
                        beingKept.keySet().stream(),
                        history.all(nowNanos).stream()
                                .flatMap(
                                        fact ->
                                                fact instanceof Holding holding
                                                                && holding.state()
                                                                        != Holding.State.GONE
                                                        ? Stream.of(holding.asset())
                                                        : Stream.empty()))
                .toList();
    }

    /** Whether files have lost their purpose since the last call. */
    boolean takeReleased() {
        boolean was = hasReleased;
        hasReleased = false;
        return was;
    }

    /** From now on the node talks to this mapper. A new one knows nothing of it yet. */
    void follow(Term term) {
        if (exchange == null || !exchange.term.equals(term)) {
            exchange = new Exchange(term, new Feed(history, term, fact -> true));
            readByTicket.clear();
        }
    }

    /** Takes in a briefing, and says whether the mapper is waiting for an answer. */
    boolean briefed(Briefing briefing, long nowNanos) {
        Exchange with = exchange;
        if (with == null || !with.term.equals(briefing.term())) {
            return false;
        }
        long before = with.feed.acknowledged();
        with.feed.acknowledge(briefing.read());
        Page news = briefing.news();
        if (news.continues(with.read)) {
            news.facts().forEach(fact -> learn(fact, with.term, nowNanos));
            with.read = news.through();
            // Losing an attempt, or what is known of one, costs no more than running it again.
            if (!news.facts().stream()
                    .allMatch(
                            fact ->
                                    fact instanceof Attempt
                                            || fact instanceof Ruling
                                            || fact instanceof Checkpoint)) {
                readByTicket.put(nextTicket(), with.read);
            } else if (readByTicket.isEmpty()) {
                with.synced = with.read;
            } else {
                readByTicket.put(readByTicket.lastKey(), with.read);
            }
        }
        if (news.isLast() && with.expired.isEmpty()) {
            with.expired = history.expired(briefing.read(), with.term);
            with.expiredBefore = news.through();
        }
        return !news.facts().isEmpty() || (briefing.read() != before && with.feed.hasNews());
    }

    /** Forgets the expired jobs that no member can bring back any more. */
    void heard(Beacon beacon) {
        if (exchange != null
                && exchange.term.equals(beacon.term())
                && beacon.readByAll() >= exchange.expiredBefore) {
            exchange.expired.forEach(history::forget);
            exchange.expired = List.of();
        }
    }

    void synced(long upTo, long nowNanos) {
        beingKept.forEach(
                (asset, awaited) -> {
                    if (awaited <= upTo) {
                        history.learn(new Holding(asset, Holding.State.KEPT), null, nowNanos);
                    }
                });
        beingKept.values().removeIf(awaited -> awaited <= upTo);
        NavigableMap<Long, Long> done = readByTicket.headMap(upTo, true);
        if (exchange != null && !done.isEmpty()) {
            exchange.synced = done.lastEntry().getValue();
        }
        done.clear();
    }

    long read() {
        return exchange == null ? 0 : exchange.read;
    }

    long synced() {
        return exchange == null ? 0 : exchange.synced;
    }

    Page news(long nowNanos) {
        return exchange == null ? Page.NONE : exchange.feed.page(nowNanos);
    }

    /** What a step has to write, if anything. */
    Optional<ExecutorEffect> flush(long nowNanos) {
        if (nowNanos - allAgedAtNanos >= ENDED_AGE_PERIOD_NANOS) {
            allAgedAtNanos = nowNanos;
            unwritten.addAll(history.jobs(nowNanos));
        } else if (nowNanos - agedAtNanos >= AGE_PERIOD_NANOS) {
            agedAtNanos = nowNanos;
            unwritten.addAll(history.openJobs(nowNanos));
        }
        if (unwritten.isEmpty() && !needsSync) {
            return Optional.empty();
        }
        boolean replaces = journalled > 2 * history.size() + JOURNAL_SLACK;
        List<Fact> facts = new ArrayList<>(replaces ? history.all(nowNanos) : unwritten);
        if (replaces) {
            beingKept.keySet().forEach(asset -> facts.add(new Holding(asset, Holding.State.KEPT)));
        }
        journalled = (replaces ? 0 : journalled) + facts.size();
        ExecutorEffect write =
                new ExecutorEffect.Journal(facts, replaces, needsSync ? ++ticket : 0);
        unwritten.clear();
        needsSync = false;
        return Optional.of(write);
    }

    private long nextTicket() {
        needsSync = true;
        return ticket + 1;
    }

    private void learn(Fact fact, @Nullable Term source, long nowNanos) {
        if (history.learn(fact, source, nowNanos)) {
            // A short attempt's end takes the place of its start.
            if (fact instanceof Attempt ended
                    && !unwritten.isEmpty()
                    && unwritten.get(unwritten.size() - 1) instanceof Attempt last
                    && last.key().equals(ended.key())) {
                unwritten.remove(unwritten.size() - 1);
            }
            unwritten.add(fact);
            hasReleased |=
                    (fact instanceof JobRecord job && !job.isOpen())
                            || fact instanceof Logbook
                            || fact instanceof MissionRecord
                            || (fact instanceof Holding holding
                                    && holding.state() == Holding.State.GONE);
            if (fact instanceof Lot lot) {
                inherit(lot, nowNanos);
            }
        }
    }

    /**
     * A run's result may come here after its lot, as a copy or by being made again. Its first
     * holder may have lost it by then.
     */
    private void passOn(Asset held, long nowNanos) {
        if (held.kind() == Asset.Kind.OUTPUT) {
            history.missions().lotsMadeBy(held.owner()).forEach(lot -> inherit(lot, nowNanos));
        }
    }

    /** The results of a run are the files of the lot that it made, which outlasts its job. */
    private void inherit(Lot lot, long nowNanos) {
        for (Asset asset : lot.maker() == null ? List.<Asset>of() : lot.assets()) {
            Holding.State asResult =
                    holding(Asset.output(requireNonNull(lot.maker()).run().job(), asset.digest()));
            if (asResult == Holding.State.KEPT && holding(asset) != Holding.State.KEPT) {
                keep(asset, nowNanos);
            } else if (asResult == Holding.State.HELD) {
                hold(asset, nowNanos);
            }
        }
    }

    /** Where the node and one mapper are in each other's histories. */
    private static final class Exchange {
        final Term term;
        final Feed feed;
        long read;
        long synced;

        /** Jobs whose expiry is in the mapper's history at or before {@link #expiredBefore}. */
        List<String> expired = List.of();

        long expiredBefore;

        Exchange(Term term, Feed feed) {
            this.term = term;
            this.feed = feed;
        }
    }
}
