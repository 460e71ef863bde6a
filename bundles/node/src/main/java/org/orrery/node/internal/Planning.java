package org.orrery.node.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.engine.mapper.MapperEffect;
import org.orrery.engine.mapper.MapperEvent;

/** Asks the estimators and then a scheduler, on the mapper's behalf and off its thread. */
final class Planning {

    /** What a plug-in may take beyond its budget, on a busy node, before it counts as hung. */
    private static final Duration LEEWAY = Duration.ofSeconds(20);

    private final Plugins plugins;

    private final Estimators estimators;

    Planning(Plugins plugins, Estimators estimators) {
        this.estimators = estimators;
        this.plugins = plugins;
    }

    /** The answer that the mapper waits for. */
    MapperEvent plan(MapperEffect.RequestPlan request, Duration budget) {
        AtomicReference<@Nullable Plan> last = new AtomicReference<>();
        try {
            Plugin<Scheduler> scheduler = plugins.schedulers.named(request.scheduler());
            Snapshot snapshot = estimators.fillIn(request.snapshot(), request.evidence());
            scheduler.run(
                    budget.plus(LEEWAY), service -> service.plan(snapshot, budget, last::set));
            Plan plan = last.get();
            return plan == null
                    ? new MapperEvent.PlanningFailed("it proposed nothing")
                    : new MapperEvent.PlanProposed(snapshot, plan);
        } catch (IOException e) {
            return new MapperEvent.PlanningFailed(String.valueOf(e.getMessage()));
        }
    }
}
