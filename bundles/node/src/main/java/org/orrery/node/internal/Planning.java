package org.orrery.node.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.engine.mapper.MapperEffect;
import org.orrery.engine.mapper.MapperEvent;

/** Asks the estimators and then a scheduler, on the mapper's behalf and off its thread. */
final class Planning implements AutoCloseable {
    private final PluginSet<Scheduler> schedulers;
    private final Estimators estimators;
    private final Consumer<MapperEvent> events;
    private final Runnable onChange = this::announceArrivals;
    private List<Plugin<Scheduler>> known;

    /** {@code events} hears of each scheduler that is installed from now on. */
    Planning(PluginSet<Scheduler> schedulers, Estimators estimators, Consumer<MapperEvent> events) {
        this.schedulers = schedulers;
        this.estimators = estimators;
        this.events = events;
        known = schedulers.all();
        schedulers.watch(onChange);
    }

    /** The answer that the mapper waits for. */
    MapperEvent plan(MapperEffect.RequestPlan request, Duration budget) {
        AtomicReference<@Nullable Plan> last = new AtomicReference<>();
        try {
            Plugin<Scheduler> scheduler = schedulers.named(request.scheduler());
            Snapshot snapshot = estimators.fillIn(request.snapshot(), request.evidence());
            scheduler.run(
                    budget.plus(Scheduler.LEEWAY),
                    service -> service.plan(snapshot, budget, last::set));
            Plan plan = last.get();
            return plan == null
                    ? new MapperEvent.PlanningFailed("it proposed nothing", false)
                    : new MapperEvent.PlanProposed(snapshot, plan);
        } catch (IOException e) {
            return new MapperEvent.PlanningFailed(
                    String.valueOf(e.getMessage()), e instanceof PluginFault.Hang);
        }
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
