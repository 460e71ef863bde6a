package org.orrery.scheduler.search.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A schedule in {@link Lanes}. Each task starts as soon as it can, once those before it in its lane
 * have ended. Immutable.
 */
final class Layout {
    /** The tasks, each after its predecessors. */
    final int[] order;

    // By task.
    final int[] lane;
    final double[] start;
    final double[] finish;

    final Goal.Score score;

    /** Takes over both arrays. */
    Layout(Lanes lanes, int[] order, int[] lane) {
        this.order = order;
        this.lane = lane;
        start = new double[lanes.tasks];
        finish = new double[lanes.tasks];
        double[] free = new double[lanes.count];
        for (int task : order) {
            int own = lane[task];
            start[task] = lanes.clearance(lanes.before, task, own, free[own], lane, finish);
            finish[task] = start[task] + lanes.seconds(task, own);
            free[own] = finish[task];
        }
        score = lanes.score(finish);
    }

    /**
     * The tasks by rising {@code key}. Those with the same stay in the order that they have in
     * {@code tasks}.
     */
    static int[] sorted(IntStream tasks, IntToDoubleFunction key) {
        return tasks.boxed()
                .sorted(Comparator.comparingDouble(key::applyAsDouble))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    double length() {
        return Arrays.stream(finish).max().orElseThrow();
    }
}
