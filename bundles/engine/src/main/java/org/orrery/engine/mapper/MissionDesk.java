package org.orrery.engine.mapper;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.engine.history.History;
import org.orrery.engine.history.MissionFacts;
import org.orrery.engine.mission.MissionEffect;
import org.orrery.engine.mission.MissionManager;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.Logbook;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.message.Term;
import org.orrery.protocol.mission.Mission;
import org.orrery.protocol.mission.MissionState;

/**
 * Where the mission manager meets the rest of the mapper: its runs become jobs, and its lots
 * assets.
 */
final class MissionDesk {
    private static final int MAX_TRIGGERS = 1_000;

    private final History history;
    private final Membership membership;
    private final Stock stock;
    private final Ledger ledger;
    private final Docket docket;
    private final Changes changes;
    private final Runs runs;
    private final MissionManager manager;

    /**
     * Where in the history each of the latest requests for an event first stood. Its logbook moves
     * on with each change.
     */
    private final Map<String, Long> triggers = new LinkedHashMap<>();

    MissionDesk(
            Term term,
            History history,
            Membership membership,
            Stock stock,
            Ledger ledger,
            Docket docket,
            Changes changes,
            Runs runs) {
        this.history = history;
        this.membership = membership;
        this.stock = stock;
        this.ledger = ledger;
        this.docket = docket;
        this.changes = changes;
        this.runs = runs;
        this.manager = new MissionManager(term, history);
    }

    MissionManager manager() {
        return manager;
    }

    /** Takes in a fact that {@linkplain MissionFacts#concerns concerns} missions. */
    void learn(Fact fact, @Nullable Correspondence source, long nowNanos) {
        // Only a node that is briefed on a record or a logbook syncs it, and so vouches for it.
        if (!history.learn(fact, fact instanceof Lot ? source : null, nowNanos)) {
            return;
        }
        manager.learnt(fact, nowNanos);
        if (!(fact instanceof Lot arrival && arrival.maker() == null)) {
            membership.present().forEach(node -> node.correspondence().hurry());
        }
        if (fact instanceof MissionRecord record) {
            Set<Asset> wanted = record.assets().collect(Collectors.toSet());
            stock.prune(record.key(), holding -> wanted.contains(holding.asset()));
            record.assets().forEach(changes::touch);
            ledger.jobs().stream()
                    .filter(job -> job.record.supplier().equals(record.key()))
                    .forEach(job -> job.reviewBy(nowNanos));
        } else if (fact instanceof Lot lot) {
            lot.assets().forEach(changes::touch);
        } else if (fact instanceof Logbook logbook) {
            logbook.triggers().forEach(request -> triggers.putIfAbsent(request, history.end()));
            while (triggers.size() > MAX_TRIGGERS) {
                triggers.remove(triggers.keySet().iterator().next());
            }
        }
        if (!(fact instanceof Lot)) {
            changes.outdateMap();
        }
    }

    /** A mission that runs as it is given only has its files credited. */
    void start(Mission mission, Map<String, MissionRecord.Program> programs, long nowNanos) {
        Optional<MissionRecord> known = history.missions().record(mission.name());
        long version = known.map(MissionRecord::version).orElse(0L);
        MissionRecord asKnown =
                new MissionRecord(mission, programs, MissionState.RUNNING, version, null);
        if (!known.equals(Optional.of(asKnown))) {
            learn(asKnown.in(MissionState.RUNNING), null, nowNanos);
        }
        asKnown.assets().forEach(asset -> docket.credit(asset, nowNanos));
    }

    void stop(String name, MissionState state, long nowNanos) {
        history.missions()
                .record(name)
                .filter(record -> record.state().compareTo(state) < 0)
                .ifPresent(record -> learn(record.in(state), null, nowNanos));
    }

    /**
     * Raises an event, unless this request has been met. Its sender repeats it until it is
     * {@linkplain #isSafe safe}.
     */
    void trigger(String mission, String event, String request, long nowNanos) {
        if (!triggers.containsKey(request)) {
            manager.trigger(mission, event, request, nowNanos);
        }
    }

    boolean isSafe(String request) {
        return triggers.containsKey(request) && membership.isSafe(triggers.get(request));
    }

    /** Lets the manager decide, and does what it asks. {@code cancel} is given the ids of jobs. */
    void step(long nowNanos, Consumer<String> cancel, List<MapperEffect> effects) {
        if (!membership.isSettled(nowNanos)) {
            return;
        }
        for (MissionEffect effect : manager.step(runs.at(nowNanos), nowNanos)) {
            if (effect instanceof MissionEffect.Note note) {
                learn(note.fact(), null, nowNanos);
            } else if (effect instanceof MissionEffect.Begin begin) {
                docket.begin(begin, nowNanos);
            } else if (effect instanceof MissionEffect.Cancel cancelled) {
                cancel.accept(cancelled.run().job());
            } else if (effect instanceof MissionEffect.Forget forget) {
                stock.prune(forget.lot().toString(), holding -> false);
            } else if (effect instanceof MissionEffect.ListResults list) {
                effects.add(
                        new MapperEffect.ListResults(
                                list.run(),
                                list.results(),
                                list.results().stream()
                                        .flatMap(
                                                tree ->
                                                        stock
                                                                .peers(
                                                                        Asset.output(
                                                                                list.run().job(),
                                                                                tree))
                                                                .stream())
                                        .distinct()
                                        .toList()));
            }
        }
        for (JobRun job : ledger.jobs()) {
            Optional.ofNullable(job.record.run())
                    .flatMap(manager::urgency)
                    .filter(job::setUrgency)
                    .ifPresent(changed -> changes.disturb());
        }
    }

    /**
     * A run that has succeeded stays open until it is committed, since its end deletes what a next
     * mapper would need.
     */
    boolean mayEnd(JobRun job, boolean isDone) {
        return job.record.run() == null || !isDone || manager.isCommitted(job.record.run());
    }

    List<AssignmentMap.Delivery> deliveries() {
        List<AssignmentMap.Delivery> deliveries = new ArrayList<>();
        manager.deliveries(stock::isHeld)
                .forEach(
                        (lot, outlet) ->
                                Batch.of(lot.ids(), history.missions())
                                        .ifPresent(
                                                batch ->
                                                        deliveries.add(
                                                                new AssignmentMap.Delivery(
                                                                        Objects.requireNonNullElse(
                                                                                outlet.node(),
                                                                                membership.self()),
                                                                        lot.id(),
                                                                        outlet,
                                                                        batch.portions(stock)))));
        return deliveries;
    }

    /** A mission as users see it. */
    MissionView view(MissionRecord record, long nowNanos) throws Refusal {
        return manager.view(record.mission().name(), runs.at(nowNanos), troubles(record.mission()))
                .orElseThrow(
                        () ->
                                new Refusal(
                                        Refusal.Kind.PENDING,
                                        "the mapper is asking the nodes how far the mission has got"));
    }

    private List<String> troubles(Mission mission) {
        Set<String> keys =
                Stream.concat(
                                mission.buffers().stream()
                                        .map(
                                                buffer ->
                                                        Report.Work.inletKey(
                                                                mission.name(), buffer.id())),
                                history.missions().lots(mission.name()).stream().map(Lot::key))
                        .collect(Collectors.toSet());
        Stream<String> absent =
                mission.nodes().stream()
                        .filter(node -> !membership.isPresent(node))
                        .map(
                                node ->
                                        node
                                                + " is not in reach, so what arrives or is delivered there waits");
        Stream<String> reported =
                membership.present().stream()
                        .flatMap(
                                node ->
                                        new TreeMap<>(node.report().work().waits())
                                                .entrySet().stream()
                                                        .filter(
                                                                wait ->
                                                                        keys.contains(
                                                                                wait.getKey()))
                                                        .map(
                                                                wait ->
                                                                        node.id
                                                                                + ": "
                                                                                + wait.getValue()));
        return Stream.concat(absent, reported).distinct().toList();
    }
}
