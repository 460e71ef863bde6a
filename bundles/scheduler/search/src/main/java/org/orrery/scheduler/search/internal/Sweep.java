package org.orrery.scheduler.search.internal;

import java.util.SplittableRandom;

/**
 * Passes over a layout that offer each task a move. A move is judged by the longest path through
 * the tasks that it moves, so those off the critical path make room as well. Not thread-safe.
 */
final class Sweep {
    private final Frontier frontier;
    private final Lanes lanes;
    private final Exchange exchange;
    private final SplittableRandom random;

    Sweep(Frontier frontier, SplittableRandom random) {
        this.frontier = frontier;
        this.lanes = frontier.lanes;
        this.exchange = new Exchange(frontier);
        this.random = random;
    }

    /**
     * One pass, on which a move may lengthen its path by {@code heatSeconds} on average. With none,
     * the longest path of all never grows.
     */
    void pass(double heatSeconds) {
        frontier.turnRound(random);
        for (int task = frontier.due(); task != frontier.none; task = frontier.due()) {
            double leeway = heatSeconds * random.nextExponential();
            if (!exchange.tryAt(task, random.nextLong(), leeway)) {
                shift(task, leeway);
            }
        }
    }

    /**
     * Lays a task in the best of the other lanes if that is within the leeway, and otherwise in its
     * own.
     */
    private void shift(int task, double leeway) {
        int own = frontier.lane[task];
        frontier.first[own] = frontier.next[task];
        int best = own;
        double bestClearance = frontier.clearanceBehind(task, own, frontier.free[own]);
        double limit = bestClearance + frontier.reach[task] + leeway;
        for (int lane = 0; lane < lanes.count; lane++) {
            double seconds = lanes.seconds(task, lane);
            double onward = seconds + frontier.reach[frontier.first[lane]];
            // Most lanes are ruled out before any edge is looked at.
            if (lane != own && frontier.free[lane] + onward <= limit) {
                double clearance = frontier.clearanceBehind(task, lane, frontier.free[lane]);
                if (clearance + onward <= limit) {
                    double path = clearance + seconds + frontier.clearanceAhead(task, lane);
                    if (path <= limit) {
                        best = lane;
                        bestClearance = clearance;
                        limit = path;
                    }
                }
            }
        }
        frontier.lay(task, best, bestClearance);
    }
}
