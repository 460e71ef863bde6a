package org.orrery.scheduler.heft.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.orrery.api.PluginName;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.planning.Problem;
import org.orrery.planning.Schedule;
import org.orrery.planning.Schedule.Slot;
import org.orrery.planning.Vertex;
import org.osgi.service.component.annotations.Component;

/**
 * Insertion-based HEFT, as in Tactical Jupiter's Figure 2: tasks are taken by falling upward rank,
 * and each goes to the node on which it finishes first.
 *
 * <p>Jobs share the nodes' timelines. They are taken by priority and then by age, so a newer job
 * fills the gaps that older ones leave and delays them only if it is more urgent.
 */
@Component
@PluginName("heft")
public final class HeftScheduler implements Scheduler {
    @Override
    public void plan(Snapshot snapshot, Duration budget, Consumer<Plan> proposals) {
        Problem problem = new Problem(snapshot);
        Map<TaskId, String> plannedNodes = new HashMap<>();
        snapshot.current().placements().forEach(each -> plannedNodes.put(each.task(), each.node()));

        Schedule schedule = new Schedule(problem);
        for (Vertex vertex : inTurn(problem)) {
            if (schedule.canPlace(vertex)) {
                int planned = problem.nodeNumber(plannedNodes.getOrDefault(vertex.id(), ""));
                earliestFinish(problem, schedule, vertex, planned).ifPresent(schedule::place);
            }
        }
        proposals.accept(schedule.toPlan());
    }

    private static List<Vertex> inTurn(Problem problem) {
        double[] ranks = UpwardRanks.of(problem);
        Comparator<Vertex> byPriority =
                Comparator.comparing(vertex -> problem.job(vertex).definition().priority());
        // The sort is stable, so a task stays ahead of a successor whose rank rounds to the same.
        List<Vertex> order = new ArrayList<>(problem.vertices());
        order.sort(
                byPriority
                        .reversed()
                        .thenComparingInt(Vertex::job)
                        .thenComparingDouble(vertex -> -ranks[vertex.index()]));
        return order;
    }

    /** A tie goes to the node that the task is planned on already, and else to the first. */
    private static Optional<Slot> earliestFinish(
            Problem problem, Schedule schedule, Vertex vertex, int plannedNode) {
        Slot best = null;
        for (int mode = 0; mode < vertex.task().modes().size(); mode++) {
            for (int node = 0; node < problem.nodes().size(); node++) {
                Slot slot = schedule.earliest(vertex, mode, node);
                if (slot != null
                        && (best == null
                                || slot.finish() < best.finish()
                                || (slot.finish() == best.finish() && node == plannedNode))) {
                    best = slot;
                }
            }
        }
        return Optional.ofNullable(best);
    }
}
