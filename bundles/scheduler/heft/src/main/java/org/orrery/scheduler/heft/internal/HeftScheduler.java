package org.orrery.scheduler.heft.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.orrery.api.PluginName;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.planning.Problem;
import org.orrery.planning.Schedule;
import org.orrery.planning.Slot;
import org.orrery.planning.Vertex;
import org.osgi.service.component.annotations.Component;

/**
 * Insertion-based HEFT, as in Tactical Jupiter's Figure 2: tasks are taken by falling upward rank,
 * and each goes to the node on which it finishes first. A task with modes gets the mode, and a gang
 * the nodes, in which it does.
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
        Schedule schedule = new Schedule(problem);
        for (Vertex vertex : inTurn(problem)) {
            Slot slot =
                    schedule.canPlace(vertex)
                            ? schedule.earliest(vertex, schedule.usualChoice(vertex))
                            : null;
            if (slot != null) {
                schedule.place(slot);
                if (slot.nodes().size() > 1) {
                    schedule.guard(slot);
                }
            }
        }
        proposals.accept(schedule.toPlan());
    }

    /** Equation 1: the longest path from each task to its job's end, at mean costs. */
    static double[] upwardRanks(Problem problem) {
        return problem.pathsToEnd(problem::meanSeconds);
    }

    private static List<Vertex> inTurn(Problem problem) {
        double[] ranks = upwardRanks(problem);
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
}
