package org.orrery.node.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.engine.mapper.MapperEffect;
import org.orrery.engine.mapper.MapperEvent;

/** Asks the estimators and then a scheduler, on the mapper's behalf and off its thread. */
final class Planning implements AutoCloseable {
    private final String node;
    private final PluginSet<Scheduler> schedulers;
    private final Estimators estimators;
    private final Consumer<MapperEvent> events;
    private final Runnable onChange = this::announceArrivals;
    private List<Plugin<Scheduler>> known;

    /** {@code events} hears of each scheduler that is installed from now on. */
    Planning(
            String node,
            PluginSet<Scheduler> schedulers,
            Estimators estimators,
            Consumer<MapperEvent> events) {
        this.node = node;
        this.schedulers = schedulers;
        this.estimators = estimators;
        this.events = events;
        known = schedulers.all();
        schedulers.watch(onChange);
    }

    /**
     * Tells the mapper of the answer that it waits for, and of what is found after that in up to
     * {@code limit}.
     */
    void plan(MapperEffect.RequestPlan request, Duration limit) {
        Budget budget =
                Budget.of(
                        Collections.min(List.of(request.worth(), limit)),
                        freeCores(request.snapshot()));
        Call call = new Call(request.scheduler(), !budget.time().isZero());
        try {
            Plugin<Scheduler> scheduler = schedulers.named(request.scheduler());
            Snapshot snapshot = estimators.fillIn(request.snapshot(), request.evidence());
            scheduler.run(
                    budget.time().plus(Scheduler.LEEWAY),
                    service ->
                            service.plan(snapshot, budget, plan -> call.propose(snapshot, plan)));
            call.end(snapshot);
        } catch (IOException e) {
            call.fail(String.valueOf(e.getMessage()), e instanceof PluginFault.Hang);
        }
    }

    /** One is taken even if tasks have them all. */
    private int freeCores(Snapshot snapshot) {
        int busy =
                snapshot.running().stream()
                        .flatMap(running -> running.members().stream())
                        .filter(member -> member.node().equals(node))
                        .mapToInt(member -> member.resources().slots())
                        .sum();
        return Math.max(1, Runtime.getRuntime().availableProcessors() - busy);
    }

    @Override
    public void close() {
        schedulers.unwatch(onChange);
    }

    private synchronized void announceArrivals() {
        List<Plugin<Scheduler>> before = known;
        known = schedulers.all();
        known.stream()
                .filter(scheduler -> !before.contains(scheduler))
                .forEach(
                        scheduler ->
                                events.accept(
                                        new MapperEvent.SchedulerInstalled(scheduler.name())));
    }

    /**
     * Has the mapper get one answer from a call, whatever the scheduler does, and at most one word
     * more.
     */
    private final class Call {
        private final String scheduler;
        private final boolean answersAtOnce;
        private @Nullable Plan untold;
        private boolean hasAnswered;

        Call(String scheduler, boolean answersAtOnce) {
            this.scheduler = scheduler;
            this.answersAtOnce = answersAtOnce;
        }

        synchronized void propose(Snapshot snapshot, Plan plan) {
            if (answersAtOnce && !hasAnswered) {
                events.accept(
                        new MapperEvent.PlanProposed(snapshot, requireNonNull(plan, "its plan")));
                hasAnswered = true;
            } else {
                untold = plan;
            }
        }

        synchronized void end(Snapshot snapshot) {
            if (untold != null) {
                events.accept(
                        hasAnswered
                                ? new MapperEvent.PlanRefined(scheduler, snapshot, untold)
                                : new MapperEvent.PlanProposed(snapshot, untold));
            } else if (!hasAnswered) {
                fail("it proposed nothing", false);
            }
            hasAnswered = true;
        }

        synchronized void fail(String reason, boolean hasHung) {
            events.accept(
                    hasAnswered
                            ? new MapperEvent.RefiningFailed(scheduler, reason)
                            : new MapperEvent.PlanningFailed(reason, hasHung));
            hasAnswered = true;
        }
    }
}
