package org.orrery.node.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.engine.mapper.Consultation;
import org.orrery.engine.mapper.MapperEffect;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.PluginFault;
import org.orrery.node.internal.guard.PluginSet;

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

        Consultation call = new Consultation(request, events);
        try {
            Budget budget =
                    Budget.of(
                            Collections.min(List.of(request.worth(), limit)),
                            freeCores(request.snapshot()));
            Plugin<Scheduler> scheduler = schedulers.named(request.scheduler());
            Snapshot snapshot = estimators.fillIn(request.snapshot(), request.evidence());
            scheduler.run(
                    budget.time().plus(Scheduler.LEEWAY),
                    service ->
                            service.plan(snapshot, budget, plan -> call.propose(snapshot, plan)));
            call.end(snapshot);
        } catch (IOException | RuntimeException e) {
            // The mapper asks for no other plan until it has an answer.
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
}
