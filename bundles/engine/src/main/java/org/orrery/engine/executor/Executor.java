package org.orrery.engine.executor;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.api.transport.MessageBus;
import org.orrery.api.transport.Peer;
import org.orrery.engine.Regardless;
import org.orrery.engine.membership.Allegiance;
import org.orrery.engine.membership.Beat;
import org.orrery.engine.membership.Charter;
import org.orrery.engine.membership.Office;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Checkpoint;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.history.Page;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.message.Beacon;
import org.orrery.protocol.message.Briefing;
import org.orrery.protocol.message.Handover;
import org.orrery.protocol.message.MapVersion;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.message.Term;
import org.orrery.protocol.message.Will;
import org.orrery.protocol.model.Offer;
import org.orrery.protocol.model.Outcome;
import org.orrery.protocol.model.Vitals;

/**
 * Runs one node's part of the newest map, as in Tactical Jupiter's Figure 4. It takes no orders: it
 * compares the map with what it has, and fetches, starts and stops until the two agree. Without a
 * mapper it goes on with the map that it has.
 *
 * <p>It does no I/O and reads no clock. Not thread-safe.
 */
public final class Executor {
    /**
     * Enough transfers at once to keep a link busy, and few enough that the most urgent is not held
     * up.
     */
    public static final int USUAL_FETCHES = 6;

    private final String node;
    private final long boot;
    private final Charter charter;
    private final Allegiance allegiance;
    private final Diary diary;
    private final Supplies supplies;
    private final Storekeeper storekeeper;
    private final Dispatcher dispatcher;
    private final Handovers handovers;
    private final Sluices sluices;
    private final Cadence cadence;
    private final Beat beat;
    private final Addresses addresses = new Addresses();
    private final QueueTimes queueTimes = new QueueTimes();
    private final Map<String, Execution> executions = new LinkedHashMap<>();

    /** The attempts whose ends have yet to be journalled. */
    private final List<Attempt> untidy = new ArrayList<>();

    /** Those of the step under way. */
    private final List<ExecutorEffect> effects = new ArrayList<>();

    private Offer offer;
    private @Nullable Vitals vitals;
    private @Nullable Vitals reportedVitals;
    private @Nullable LocalMap map;
    private Map<String, String> waits = Map.of();
    private List<Asset> unreachable = List.of();

    private long handedOverAtNanos;
    private boolean changed = true;

    /**
     * An executor with no map.
     *
     * @param boot above that of any earlier executor of this node
     * @param fetchesAtOnce of each kind; the rest wait their turn, in the map's order
     * @param journal what earlier executors wrote
     * @param seed the source of the numbers of this node's terms as mapper
     */
    public Executor(
            Offer offer,
            long boot,
            Charter charter,
            int fetchesAtOnce,
            List<Fact> journal,
            long seed,
            long nowNanos) {
        this.node = offer.node().id();
        this.offer = offer;
        this.boot = boot;
        this.charter = charter;
        this.allegiance = new Allegiance(node, boot, charter, seed, nowNanos);
        this.diary = new Diary(journal, nowNanos);
        this.supplies = new Supplies(node, fetchesAtOnce);
        this.storekeeper = new Storekeeper(diary, supplies, nowNanos);
        this.handovers = new Handovers(node);
        this.cadence = new Cadence(charter.spacing(), nowNanos);
        this.sluices = new Sluices(node, diary, supplies);
        this.dispatcher =
                new Dispatcher(diary, supplies, handovers, addresses, queueTimes, executions);
        this.beat = new Beat(charter, nowNanos);
        this.handedOverAtNanos = nowNanos;
        for (Fact fact : diary.history().all(nowNanos)) {
            if (fact instanceof Attempt attempt
                    && attempt.outcome() == null
                    && attempt.node().equals(node)) {
                executions.put(
                        attempt.assignment(),
                        Execution.resumed(attempt, diary.history(), nowNanos));
            }
        }
        effects.add(
                new ExecutorEffect.Resume(
                        executions.values().stream().map(Execution::attempt).toList()));
    }

    /**
     * Takes in what has happened, and returns what is to be done. Call it with no events, several
     * times a second, to let time pass.
     */
    public List<ExecutorEffect> step(long nowNanos, List<ExecutorEvent> events) {
        long known = diary.history().end();
        boolean isStream =
                cadence.holdsBack(nowNanos)
                        && !events.isEmpty()
                        && events.stream().allMatch(Executor::isRoutine);
        if (!isStream) {
            chooseMapper(events, nowNanos);
        }
        Regardless.forEach(events, event -> apply(event, nowNanos));
        if (!(isStream && keepGoing(events, nowNanos))) {
            reconcile(nowNanos);
        }
        changed |= diary.history().end() != known;
        // A node that has run dry says so at once. One that is at work leaves it to a later step.
        if (!(isStream && dispatcher.isAtWork() && addresses.ready().isEmpty())
                || effects.stream().anyMatch(Executor::mustFollowJournal)) {
            account(nowNanos);
        }
        List<ExecutorEffect> all = List.copyOf(effects);
        effects.clear();
        return all;
    }

    /** The mapper that this node follows, once it has a map of it. */
    public Optional<Peer> mapper() {
        return Optional.ofNullable(map)
                .filter(held -> follows(held.version().term()))
                .flatMap(held -> held.peer(held.version().term().mapper()));
    }

    /** The other nodes that its map names. */
    public List<Peer> peers() {
        return map == null
                ? List.of()
                : map.peers().stream().filter(peer -> !peer.node().equals(node)).toList();
    }

    /** Those that its history holds, in their order. */
    public List<Rollout> rollouts() {
        return diary.history().rollouts();
    }

    /**
     * Whether it needs few steps without events: it has a mapper and nothing to do, and can take
     * over from none.
     */
    public boolean mayDoze() {
        return !hasWork()
                && executions.isEmpty()
                && !allegiance.isCandidate()
                && mapper().isPresent();
    }

    /** Whether its map has an assignment for any node. */
    public boolean hasWork() {
        return map != null && map.hasWork();
    }

    /** Whether an event is one of those that come with each task. */
    private static boolean isRoutine(ExecutorEvent event) {
        if (event instanceof ExecutorEvent.Received received) {
            return received.message() instanceof Briefing briefing
                    && briefing.news().isLast()
                    && briefing.news().facts().stream().allMatch(Attempt.class::isInstance);
        }
        return event instanceof ExecutorEvent.Launched
                || event instanceof ExecutorEvent.Synced
                || (event instanceof ExecutorEvent.Fetched fetched
                        && fetched.cargo() instanceof Cargo.Copy)
                || (event instanceof ExecutorEvent.Ended ended && ended.outcome().output() != null);
    }

    private static boolean mustFollowJournal(ExecutorEffect effect) {
        return effect instanceof ExecutorEffect.Start start && start.attempt().member().isInAnnex();
    }

    /** Does all that routine calls for, if that takes no look beyond the head of the queue. */
    private boolean keepGoing(List<ExecutorEvent> routine, long nowNanos) {
        if (routine.stream().anyMatch(ExecutorEvent.Fetched.class::isInstance)) {
            return false;
        }
        if (routine.stream().noneMatch(ExecutorEvent.Ended.class::isInstance)) {
            return true;
        }
        if (map == null || !dispatcher.startNext(map, offer.node(), nowNanos, effects)) {
            return false;
        }
        handOver(map, false);
        return true;
    }

    /** Tells the journal and the mapper of all that has happened since they were last told. */
    private void account(long nowNanos) {
        if (changed || beat.isDue(nowNanos)) {
            report(nowNanos);
        }
        diary.flush(nowNanos).ifPresent(write -> effects.add(0, write));
        untidy.forEach(ended -> effects.add(new ExecutorEffect.Tidy(ended)));
        untidy.clear();
    }

    /** Compares all that the node has and does with its map. */
    private void reconcile(long nowNanos) {
        stopUnwanted(nowNanos);
        if (map != null) {
            carryOut(map, nowNanos);
        }
        sluices.tend(
                offer.node().isOpen(),
                map,
                allegiance.beacon().map(Beacon::serial).orElse(0L),
                effects);
        storekeeper.tend(
                executions.values(),
                !offer.node().isOpen() && !offer.draining(),
                map != null && map.isSeated(),
                nowNanos,
                effects);
    }

    /** This comes first in a step, so that a new mapper's other messages count at once. */
    private void chooseMapper(List<ExecutorEvent> events, long nowNanos) {
        Optional<Term> followed = allegiance.followed();
        Optional<Office> office = allegiance.office();
        int broker = allegiance.broker();
        allegiance.beginStep(nowNanos);
        for (ExecutorEvent event : events) {
            if (event instanceof ExecutorEvent.ConnectionChanged connection) {
                allegiance.setConnected(connection.connected());
                changed |= connection.connected();
            } else if (event instanceof ExecutorEvent.CharterChanged amended) {
                allegiance.amend(amended.charter());
            } else if (event instanceof ExecutorEvent.Received received) {
                if (received.message() instanceof Beacon beacon) {
                    changed |= allegiance.heard(beacon, nowNanos);
                    diary.heard(beacon);
                } else if (received.message() instanceof Will will) {
                    allegiance.readWill(will.sender());
                }
            }
        }
        allegiance.decide(offer.node().isOpen(), nowNanos);
        allegiance.followed().ifPresent(diary::follow);
        changed |= !allegiance.followed().equals(followed);
        if (!allegiance.office().equals(office)) {
            effects.add(new ExecutorEffect.ChangeOffice(allegiance.office().orElse(null)));
        }
        if (allegiance.broker() != broker) {
            effects.add(new ExecutorEffect.UseBroker(allegiance.broker()));
            changed = true;
        }
    }

    private void apply(ExecutorEvent event, long nowNanos) {
        if (event instanceof ExecutorEvent.OfferChanged offered) {
            changed |= !offer.equals(offered.offer());
            offer = offered.offer();
        } else if (event instanceof ExecutorEvent.Measured measured) {
            vitals = measured.vitals();
            changed |= vitals.departsFrom(reportedVitals) && hasWork();
        } else if (event instanceof ExecutorEvent.Received received) {
            receive(received.message(), nowNanos);
        } else if (event instanceof ExecutorEvent.Synced synced) {
            diary.synced(synced.ticket(), nowNanos);
            changed = true;
        } else if (event instanceof ExecutorEvent.DefinitionFetched fetched) {
            supplies.fetched(fetched.cargo(), fetched.job());
        } else if (event instanceof ExecutorEvent.Fetched fetched) {
            supplies.fetched(fetched.cargo(), fetched.bytesFrom(), nowNanos);
        } else if (event instanceof ExecutorEvent.FetchFailed failed) {
            supplies.failed(failed.cargo(), failed.reason(), nowNanos)
                    .ifPresent(asset -> diary.lose(asset, nowNanos));
        } else if (event instanceof ExecutorEvent.StoreInDoubt) {
            storekeeper.doubt();
        } else if (event instanceof ExecutorEvent.Missing missing) {
            storekeeper.audited(missing.assets(), nowNanos);
        } else if (event instanceof ExecutorEvent.Launched launched) {
            Execution execution = requireNonNull(executions.get(launched.assignment()));
            changed |= execution.queuedBecause() != null;
            execution.launched(nowNanos);
            queueTimes.served(launched.assignment(), nowNanos);
        } else if (event instanceof ExecutorEvent.Queued queued) {
            requireNonNull(executions.get(queued.assignment())).queued(queued.reason(), nowNanos);
            changed = true;
        } else if (event instanceof ExecutorEvent.PortClaimed claimed) {
            addresses.claimed(claimed.assignment(), claimed.address());
        } else if (event instanceof ExecutorEvent.Checkpointed saved) {
            record(
                    requireNonNull(executions.get(saved.assignment()))
                            .checkpointed(saved.content(), nowNanos),
                    nowNanos);
        } else if (event instanceof ExecutorEvent.Ended ended) {
            end(requireNonNull(executions.get(ended.assignment())), ended.outcome(), nowNanos);
        } else {
            changed |= sluices.apply(event, nowNanos);
        }
    }

    private void receive(Message message, long nowNanos) {
        if (message instanceof AssignmentMap received && follows(received.version().term())) {
            if (isNewest(received.version())) {
                received.jobs()
                        .forEach(
                                each ->
                                        diary.told(
                                                each.job(), received.version().term(), nowNanos));
                map = new LocalMap(received, node, boot);
                storekeeper.check(map, nowNanos);
            }
            // A repeated map means that the mapper has not heard that we hold it.
            changed = true;
        } else if (message instanceof Briefing briefing && briefing.boot() == boot) {
            changed |= diary.briefed(briefing, nowNanos);
        } else if (message instanceof Handover handover) {
            handovers.received(handover);
        }
    }

    private boolean follows(Term term) {
        return allegiance.followed().filter(term::equals).isPresent();
    }

    private boolean isNewest(MapVersion received) {
        if (map != null && map.version().term().equals(received.term())) {
            return !map.version().hasReached(received);
        }
        // The node may have followed this mapper before, and acted on later maps of it.
        return allegiance.beacon().filter(beacon -> !received.hasReached(beacon.map())).isEmpty();
    }

    private void record(Checkpoint checkpoint, long nowNanos) {
        if (isOpen(checkpoint.task().job())) {
            diary.hold(checkpoint.asset(), nowNanos);
            diary.add(checkpoint, nowNanos);
        }
    }

    private void end(Execution execution, Outcome outcome, long nowNanos) {
        execution.ended(outcome, nowNanos);
        queueTimes.left(execution.attempt().assignment(), nowNanos);
        String job = execution.attempt().task().job();
        Content output = outcome.output();
        if (output != null) {
            supplies.fetched(new Cargo.Files(output.digest(), null));
            if (isOpen(job)) {
                diary.hold(Asset.output(job, output.digest()), nowNanos);
            }
        }
        if (execution.hasEnded()) {
            close(execution.attempt(), nowNanos);
        }
        changed = true;
    }

    private void close(Attempt ended, long nowNanos) {
        if (isOpen(ended.task().job())) {
            diary.add(ended, nowNanos);
        }
        untidy.add(ended);
    }

    private void stopUnwanted(long nowNanos) {
        executions.values().removeIf(each -> each.hasEnded() && !isWanted(each));
        for (Execution execution : executions.values()) {
            if (execution.mustStop(isWanted(execution), nowNanos)) {
                execution
                        .stop()
                        .ifPresentOrElse(
                                effects::add,
                                () -> {
                                    execution.abandon(nowNanos);
                                    close(execution.attempt(), nowNanos);
                                });
                changed = true;
            }
        }
    }

    private boolean isWanted(Execution execution) {
        Attempt attempt = execution.attempt();
        return isOpen(attempt.task().job()) && (map == null || !map.omits(attempt.assignment()));
    }

    private boolean isOpen(String job) {
        return diary.history().job(job).filter(JobRecord::isOpen).isPresent();
    }

    private void carryOut(LocalMap held, long nowNanos) {
        Map<String, String> ready = addresses.ready();
        Map<String, String> reasons = dispatcher.dispatch(held, offer, nowNanos, effects);
        reasons.putAll(sluices.deliver(held, nowNanos, effects));
        storekeeper.copy(held, nowNanos);
        supplies.endPass(held, nowNanos, effects);
        List<Asset> failing = supplies.unreachable();
        changed |=
                !reasons.equals(waits)
                        || !failing.equals(unreachable)
                        || !ready.equals(addresses.ready());
        waits = reasons;
        unreachable = failing;
        boolean repeat = nowNanos - handedOverAtNanos >= charter.period().toNanos();
        if (repeat) {
            handedOverAtNanos = nowNanos;
        }
        handOver(held, repeat);
    }

    private void handOver(LocalMap held, boolean repeat) {
        handovers
                .due(held, executions, repeat)
                .forEach(each -> effects.add(new ExecutorEffect.Send(each, MessageBus.Reach.ONE)));
    }

    private void report(long nowNanos) {
        Occupation now = Occupation.of(executions, nowNanos);
        Map<String, String> reasons = new HashMap<>(waits);
        reasons.putAll(sluices.troubles());
        Term followed = allegiance.followed().orElse(null);
        Report report =
                new Report(
                        offer,
                        allegiance.stamp(nowNanos),
                        beat.send(nowNanos),
                        followed,
                        map == null ? null : map.version(),
                        new Report.Work(
                                now.running(),
                                now.stopping(),
                                reasons,
                                unreachable,
                                addresses.ready(),
                                dispatcher.free(offer.node()),
                                now.queued(),
                                queueTimes.expected(offer.annexes(), nowNanos)),
                        diary.read(),
                        diary.synced(),
                        followed == null ? Page.NONE : diary.news(nowNanos),
                        vitals);
        reportedVitals = vitals;
        effects.add(
                new ExecutorEffect.Send(
                        report,
                        allegiance.isSeeking(nowNanos)
                                ? MessageBus.Reach.EVERY
                                : MessageBus.Reach.ONE));
        cadence.reported(nowNanos);
        changed = false;
    }
}
