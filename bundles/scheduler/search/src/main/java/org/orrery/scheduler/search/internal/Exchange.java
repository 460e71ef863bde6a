package org.orrery.scheduler.search.internal;

/**
 * The move that has the first few tasks of two lanes change places, or of one lane with the few
 * after them. It carries a chain to another node without paying for a transfer in between, and
 * trades a long task for a short one. Not thread-safe.
 */
final class Exchange {
    /** The most tasks on either side. */
    private static final int LONGEST = 3;

    private static final int PART_BITS = Long.SIZE / 3;

    private final Frontier frontier;
    private final Lanes lanes;

    // By a task's place among those that are lifted.
    private final int[] lifted = new int[2 * LONGEST];
    private final int[] formerLane = new int[2 * LONGEST];
    private final double[] formerReach = new double[2 * LONGEST];

    // By its place in the order that they would be laid in.
    private final int[] arranged = new int[2 * LONGEST];
    private final double[] clearances = new double[2 * LONGEST];

    private int count;

    /** The longest path through the lifted tasks, as they were. */
    private double longest;

    Exchange(Frontier frontier) {
        this.frontier = frontier;
        this.lanes = frontier.lanes;
    }

    /**
     * Draws a move that begins with the task that is due, and makes it unless it lengthens the
     * paths through its tasks by more than {@code leeway}.
     *
     * @param dice random bits
     */
    boolean tryAt(int task, long dice, double leeway) {
        int own = frontier.lane[task];
        int other = draw(dice, 0, lanes.count);
        count = 0;
        longest = 0;
        double going = lift(own, 1 + draw(dice, 1, LONGEST), other);
        int split = count;
        double coming =
                lift(other, Math.max(own == other ? 1 : 0, draw(dice, 2, LONGEST + 1)), own);
        if (count == split) {
            longest = Math.max(longest, load(other));
        }
        double limit = longest + leeway;
        boolean isOpen =
                own == other
                        ? count > split && isIndependent(split)
                        : count > 1 && load(other) + going <= limit && load(own) + coming <= limit;
        if (isOpen && fits(own, other, split, limit)) {
            for (int place = 0; place < count; place++) {
                frontier.lay(arranged[place], frontier.lane[arranged[place]], clearances[place]);
            }
            return true;
        }
        putBack();
        return false;
    }

    /** A number below {@code bound}, from one of the three parts of the dice. */
    private static int draw(long dice, int part, int bound) {
        long bits = (dice >>> (PART_BITS * part)) & ((1 << PART_BITS) - 1);
        return (int) ((bits * bound) >>> PART_BITS);
    }

    /** The longest path along a lane, across the frontier. */
    private double load(int lane) {
        return frontier.free[lane] + frontier.reach[frontier.first[lane]];
    }

    /**
     * Lifts up to {@code most} tasks that wait for none ahead, and returns their time in lane
     * {@code target}.
     */
    private double lift(int lane, int most, int target) {
        double seconds = 0;
        for (int taken = 0; taken < most && frontier.first[lane] != frontier.none; taken++) {
            int task = frontier.first[lane];
            double clearance = clearanceFromLaid(task, lane);
            if (clearance < 0) {
                break;
            }
            double path = clearance + frontier.reach[task];
            longest = path > longest ? path : longest;
            seconds += lanes.seconds(task, target);
            lifted[count] = task;
            formerLane[count] = lane;
            formerReach[count++] = frontier.reach[task];
            frontier.state[task] = Frontier.State.LIFTED;
            frontier.first[lane] = frontier.next[task];
        }
        return seconds;
    }

    /**
     * Below 0 if the task waits for one that is ahead. A path through a lifted one has been counted
     * with that.
     */
    private double clearanceFromLaid(int task, int lane) {
        Side side = frontier.behind;
        double floor = side.floor[task * lanes.count + lane];
        double clearance = floor > frontier.free[lane] ? floor : frontier.free[lane];
        for (int edge = side.firstEdge[task]; edge < side.firstEdge[task + 1]; edge++) {
            int other = side.neighbour[edge];
            if (frontier.state[other] == Frontier.State.AHEAD) {
                return -1;
            }
            if (frontier.state[other] == Frontier.State.LAID) {
                double arrival =
                        frontier.reach[other]
                                + side.bytes[edge]
                                        * lanes.secondsPerByte(lane, frontier.lane[other]);
                clearance = arrival > clearance ? arrival : clearance;
            }
        }
        return clearance;
    }

    /** Whether none of the lifted tasks from {@code split} on waits for one before it. */
    private boolean isIndependent(int split) {
        Side side = frontier.behind;
        for (int place = split; place < count; place++) {
            int task = lifted[place];
            for (int edge = side.firstEdge[task]; edge < side.firstEdge[task + 1]; edge++) {
                for (int earlier = 0; earlier < split; earlier++) {
                    if (side.neighbour[edge] == lifted[earlier]) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /**
     * Times the lifted tasks in their new places, and says whether every path through them is
     * within the limit.
     */
    private boolean fits(int own, int other, int split, double limit) {
        double ownFree = frontier.free[own];
        double otherFree = frontier.free[other];
        for (int place = 0; place < count; place++) {
            int task = lifted[own == other ? (place + split) % count : place];
            int lane = place < split ? other : own;
            clearances[place] =
                    frontier.clearanceBehind(task, lane, lane == own ? ownFree : otherFree);
            double reach = clearances[place] + lanes.seconds(task, lane);
            if (!leadsOnWithin(task, lane, limit - reach)) {
                return false;
            }
            arranged[place] = task;
            frontier.lane[task] = lane;
            frontier.reach[task] = reach;
            if (lane == own) {
                ownFree = reach;
            } else {
                otherFree = reach;
            }
        }
        return true;
    }

    /** A path through another lifted task is counted with that. */
    private boolean leadsOnWithin(int task, int lane, double room) {
        Side side = frontier.ahead;
        if (frontier.reach[frontier.first[lane]] > room
                || side.floor[task * lanes.count + lane] > room) {
            return false;
        }
        for (int edge = side.firstEdge[task]; edge < side.firstEdge[task + 1]; edge++) {
            int other = side.neighbour[edge];
            if (frontier.state[other] == Frontier.State.AHEAD
                    && frontier.reach[other]
                                    + side.bytes[edge]
                                            * lanes.secondsPerByte(lane, frontier.lane[other])
                            > room) {
                return false;
            }
        }
        return true;
    }

    private void putBack() {
        for (int place = count - 1; place >= 0; place--) {
            int task = lifted[place];
            frontier.state[task] = Frontier.State.AHEAD;
            frontier.lane[task] = formerLane[place];
            frontier.reach[task] = formerReach[place];
            frontier.first[formerLane[place]] = task;
        }
    }
}
