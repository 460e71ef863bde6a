package org.orrery.engine.executor;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.message.AssignmentMap;
import org.orrery.api.message.MapVersion;
import org.orrery.api.message.Offer;
import org.orrery.api.message.Report;
import org.orrery.api.model.Attempt;
import org.orrery.api.transport.Peer;
import org.orrery.engine.executor.ExecutorEffect.Send;
import org.orrery.engine.executor.ExecutorEffect.Stop;

/**
 * Runs one node's part of the newest map, as in Tactical Jupiter's Figure 4. It takes no orders: it
 * compares the map with what it has, and fetches, starts and stops until the two agree.
 *
 * <p>It does no I/O and reads no clock. Not thread-safe.
 */
public final class Executor {
    private final long boot;
    private final long reportPeriodNanos;
    private final Supplies supplies;
    private final Dispatcher dispatcher;
    private final Handovers handovers;
    private final Map<String, Execution> executions = new LinkedHashMap<>();

    private Offer offer;
    private @Nullable LocalMap map;
    private Map<String, String> waits = Map.of();
    private long reportSerial;
    private long reportedAtNanos;
    private boolean changed = true;

    /**
     * An executor with no map.
     *
     * @param boot above that of any earlier executor of this node
     * @param reportPeriod how often it repeats its state when nothing happens
     */
    public Executor(Offer offer, long boot, Duration reportPeriod) {
        this.offer = offer;
        this.boot = boot;
        this.reportPeriodNanos = reportPeriod.toNanos();
        this.supplies = new Supplies(offer.node().id());
        this.handovers = new Handovers(offer.node().id());
        this.dispatcher = new Dispatcher(supplies, handovers, executions);
    }

    /**
     * Takes in what has happened, and returns what is to be done. Call it with no events, several
     * times a second, to let time pass.
     */
    public List<ExecutorEffect> step(long nowNanos, List<ExecutorEvent> events) {
        List<ExecutorEffect> effects = new ArrayList<>();
        events.forEach(event -> apply(event, nowNanos));
        boolean repeat = nowNanos - reportedAtNanos >= reportPeriodNanos;
        if (map != null) {
            stopUnwanted(map, nowNanos, effects);
            int before = executions.size();
            Map<String, String> reasons = dispatcher.dispatch(map, offer.node(), nowNanos, effects);
            changed |= executions.size() != before || !reasons.equals(waits);
            waits = reasons;
            handovers.due(map, executions, repeat).forEach(each -> effects.add(new Send(each)));
        }
        if (changed || repeat) {
            effects.add(new Send(report(nowNanos)));
            changed = false;
        }
        if (repeat) {
            reportedAtNanos = nowNanos;
        }
        return effects;
    }

    /** The mapper whose map this executor follows. */
    public Optional<Peer> mapper() {
        return Optional.ofNullable(map).flatMap(held -> held.peer(held.version().term().mapper()));
    }

    private void apply(ExecutorEvent event, long nowNanos) {
        if (event instanceof ExecutorEvent.Connected) {
            changed = true;
        } else if (event instanceof ExecutorEvent.OfferChanged offered) {
            offer = offered.offer();
            changed = true;
        } else if (event instanceof ExecutorEvent.MapReceived received) {
            follow(received.map());
        } else if (event instanceof ExecutorEvent.HandoverReceived received) {
            handovers.received(received.handover());
        } else if (event instanceof ExecutorEvent.DefinitionFetched fetched) {
            supplies.fetched(fetched.cargo(), fetched.job());
        } else if (event instanceof ExecutorEvent.FilesFetched fetched) {
            supplies.fetched(fetched.cargo());
        } else if (event instanceof ExecutorEvent.FetchFailed failed) {
            supplies.failed(failed.cargo(), failed.reason(), nowNanos);
        } else if (event instanceof ExecutorEvent.Launched launched) {
            requireNonNull(executions.get(launched.assignment())).launched(nowNanos);
        } else if (event instanceof ExecutorEvent.Ended ended) {
            requireNonNull(executions.get(ended.assignment())).ended(ended.outcome(), nowNanos);
            supplies.attemptEnded(ended.outcome());
            changed = true;
        }
    }

    private void follow(AssignmentMap received) {
        if (map == null || isNewer(received.version(), map.version())) {
            map = new LocalMap(received, offer.node().id(), boot);
        }
        // A repeated map means that the mapper has not heard that we hold it.
        changed = true;
    }

    private static boolean isNewer(MapVersion received, MapVersion held) {
        return received.term().equals(held.term())
                ? received.serial() > held.serial()
                : received.term().number() > held.term().number();
    }

    private void stopUnwanted(LocalMap map, long nowNanos, List<ExecutorEffect> effects) {
        // The mapper acknowledges an ended attempt by dropping its assignment.
        changed |=
                executions
                        .values()
                        .removeIf(each -> each.hasEnded() && !map.holds(each.assignment()));
        for (Execution execution : executions.values()) {
            if (execution.mustStop(map.holds(execution.assignment()), nowNanos)) {
                effects.add(new Stop(execution.assignment()));
            }
        }
    }

    private Report report(long nowNanos) {
        List<Attempt> attempts =
                executions.values().stream().map(each -> each.attempt(nowNanos)).toList();
        return new Report(
                offer, boot, ++reportSerial, map == null ? null : map.version(), attempts, waits);
    }
}
