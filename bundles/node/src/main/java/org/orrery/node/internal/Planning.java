package org.orrery.node.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.model.Node;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.OpenJob;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.engine.mapper.MapperEffect;
import org.orrery.engine.mapper.MapperEvent;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the estimators and then a scheduler, on the mapper's behalf and off its thread. */
final class Planning {
    private static final Logger LOG = LoggerFactory.getLogger(Planning.class);

    /** What a plug-in may take beyond its budget, on a busy node, before it counts as hung. */
    private static final Duration LEEWAY = Duration.ofSeconds(20);

    private final Plugins plugins;

    Planning(Plugins plugins) {
        this.plugins = plugins;
    }

    /** The answer that the mapper waits for. */
    MapperEvent plan(MapperEffect.RequestPlan request, Duration budget) {
        AtomicReference<@Nullable Plan> last = new AtomicReference<>();
        try {
            Plugin<Scheduler> scheduler = plugins.schedulers.named(request.scheduler());
            Snapshot snapshot = estimate(request.snapshot());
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

    /** Where estimators disagree, the first by name is believed. */
    private Snapshot estimate(Snapshot snapshot) {
        Map<Snapshot.Run, Double> seconds = new HashMap<>();
        for (Plugin<DurationEstimator> estimator : plugins.durationEstimators.all()) {
            ask(estimator, service -> durations(service, snapshot)).forEach(seconds::putIfAbsent);
        }
        return snapshot.withEstimates(snapshot.network().links(), seconds);
    }

    private static <T, K, V> Map<K, V> ask(
            Plugin<T> estimator, Plugin.Call<T, Map<K, V>> question) {
        try {
            return estimator.call(LEEWAY, question);
        } catch (IOException e) {
            LOG.warn("Planning goes on without an estimator: {}", e.getMessage());
            return Map.of();
        }
    }

    private static Map<Snapshot.Run, Double> durations(
            DurationEstimator estimator, Snapshot snapshot) {
        Map<Snapshot.Run, Double> seconds = new HashMap<>();
        for (OpenJob job : snapshot.jobs()) {
            for (Task task : job.definition().tasks()) {
                if (job.outputs().containsKey(task.id())) {
                    continue;
                }
                for (int mode = 0; mode < task.modes().size(); mode++) {
                    for (Node node : snapshot.network().nodes()) {
                        Snapshot.Run run =
                                new Snapshot.Run(new TaskId(job.id(), task.id()), mode, node.id());
                        sensible(
                                        estimator.seconds(
                                                job.definition(),
                                                task,
                                                task.modes().get(mode),
                                                node))
                                .ifPresent(estimate -> seconds.put(run, estimate));
                    }
                }
            }
        }
        return seconds;
    }

    private static OptionalDouble sensible(OptionalDouble estimate) {
        return estimate.stream().filter(value -> Double.isFinite(value) && value > 0).findAny();
    }
}
