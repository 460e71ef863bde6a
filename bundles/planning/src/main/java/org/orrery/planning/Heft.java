package org.orrery.planning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Insertion-based HEFT, as in Tactical Jupiter's Figure 2: tasks are taken by falling upward rank,
 * and each goes to the node on which it finishes first. A task with modes gets the mode, and a gang
 * the nodes, in which it does.
 *
 * <p>Jobs share the nodes' timelines. They are taken by priority and then by age, so a newer job
 * fills the gaps that older ones leave and delays them only if it is more urgent.
 */
public final class Heft {
    private Heft() {}

    /** Leaves out the tasks that can run nowhere, and their successors. */
    public static Schedule schedule(Problem problem) {
        Schedule schedule = new Schedule(problem);
        for (Vertex vertex : inTurn(problem)) {
            if (schedule.canPlace(vertex)) {
                schedule.admit(schedule.earliest(vertex, schedule.usualChoice(vertex)));
            }
        }
        return schedule;
    }

    /** Equation 1: the longest path from each task to its job's end, at mean costs. */
    public static double[] upwardRanks(Problem problem) {
        return problem.pathsToEnd(problem::meanSeconds);
    }

    /** The order in which it places the tasks, which has each after its predecessors. */
    public static List<Vertex> inTurn(Problem problem) {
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
