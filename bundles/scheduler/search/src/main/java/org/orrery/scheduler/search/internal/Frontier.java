package org.orrery.scheduler.search.internal;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * A layout that is being laid anew, task by task, from one end to the other and then back. Not
 * thread-safe.
 *
 * <p>Each task behind the frontier knows the longest path to the end that the pass began at. Each
 * one ahead still knows, from the pass before, the longest path to the other end. So the longest
 * path through a task at the frontier is known exactly for any lane, at the cost of its own edges.
 */
final class Frontier {
    final Lanes lanes;

    /** Stands for the task after a lane's last. Its reach is 0. */
    final int none;

    /** The sides that the pass comes from and goes to. */
    Side behind;

    Side ahead;

    // By task.
    final int[] lane;

    /** The longest path from a task to its own end of the pass, with the task. */
    final double[] reach;

    /** For one ahead, the task after it in its lane. */
    final int[] next;

    final State[] state;

    // By lane.
    /** The reach of its last task behind. */
    final double[] free;

    /** Its first task ahead. */
    final int[] first;

    /** The reach of a task that has been laid, without the task. */
    private final double[] clearance;

    private final int[] laidOrder;
    private final int[] turns;
    private final double[] keys;
    private final int[] buckets;
    private final int[] bucketed;
    private int laid;
    private int turn;

    /** As it is after a pass from the start to the end. */
    Frontier(Lanes lanes, Layout layout) {
        this.lanes = lanes;
        none = lanes.tasks;
        behind = lanes.before;
        ahead = lanes.after;
        lane = layout.lane.clone();
        reach = Arrays.copyOf(layout.finish, none + 1);
        clearance = layout.start.clone();
        laidOrder = layout.order.clone();
        next = new int[none];
        state = new State[none];
        free = new double[lanes.count];
        first = new int[lanes.count];
        turns = new int[none];
        keys = new double[none];
        buckets = new int[none + 2];
        bucketed = new int[none];
        for (int task : laidOrder) {
            free[lane[task]] = reach[task];
        }
    }

    /** The last pass must have been from the start to the end. */
    Layout toLayout() {
        return new Layout(lanes, laidOrder.clone(), lane.clone());
    }

    /** Begins the next pass, in the other direction. */
    void turnRound(SplittableRandom random) {
        drawTurns(random);
        Side former = behind;
        behind = ahead;
        ahead = former;
        Arrays.fill(free, 0);
        Arrays.fill(first, none);
        Arrays.fill(state, State.AHEAD);
        for (int place = none - 1; place >= 0; place--) {
            int task = turns[place];
            next[task] = first[lane[task]];
            first[lane[task]] = task;
        }
        laid = 0;
        turn = 0;
    }

    /**
     * The task whose turn it is, or {@link #none} once the pass is over. It is first in its lane,
     * and all its neighbours behind have been laid.
     */
    int due() {
        while (turn < none && state[turns[turn]] == State.LAID) {
            turn++;
        }
        return turn < none ? turns[turn] : none;
    }

    /** How near a task can come to where the pass began, if its lane allows {@code least}. */
    double clearanceBehind(int task, int inLane, double least) {
        return lanes.clearance(behind, task, inLane, least, lane, reach);
    }

    /**
     * The longest path on from a task that is put before the first of a lane. All its neighbours on
     * that side must be ahead.
     */
    double clearanceAhead(int task, int inLane) {
        return lanes.clearance(ahead, task, inLane, reach[first[inLane]], lane, reach);
    }

    /**
     * Puts a task behind the frontier, once it has been taken out of the lane that it was first in.
     */
    void lay(int task, int inLane, double withClearance) {
        lane[task] = inLane;
        clearance[task] = withClearance;
        reach[task] = withClearance + lanes.seconds(task, inLane);
        free[inLane] = reach[task];
        state[task] = State.LAID;
        laidOrder[laid++] = task;
    }

    /**
     * Orders the tasks by a random moment in the run of each, last first. That keeps every order
     * that matters, and has a task meet other neighbours in the other lanes each time. The moments
     * are spread evenly enough for a bucket sort.
     */
    private void drawTurns(SplittableRandom random) {
        double length = 0;
        for (double each : free) {
            length = Math.max(length, each);
        }
        double scale = none / length;
        Arrays.fill(buckets, 0);
        for (int task = 0; task < none; task++) {
            double moment = clearance[task] + random.nextFloat() * (reach[task] - clearance[task]);
            keys[task] = (length - moment) * scale;
            buckets[(int) keys[task] + 1]++;
        }
        for (int bucket = 0; bucket < none; bucket++) {
            buckets[bucket + 1] += buckets[bucket];
        }
        // Both sorts are stable, so tasks of no length stay in order too.
        for (int place = none - 1; place >= 0; place--) {
            int task = laidOrder[place];
            bucketed[buckets[(int) keys[task]]++] = task;
        }
        for (int place = 0; place < none; place++) {
            int task = bucketed[place];
            int hole = place;
            for (; hole > 0 && keys[turns[hole - 1]] > keys[task]; hole--) {
                turns[hole] = turns[hole - 1];
            }
            turns[hole] = task;
        }
    }

    /** Where a task is in a pass. */
    enum State {
        AHEAD,
        /** Taken out of its lane for a move that is being weighed. */
        LIFTED,
        LAID
    }
}
