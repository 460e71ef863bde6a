package org.orrery.scheduler.search.internal;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.orrery.api.model.Resources;
import org.orrery.planning.Timeline;

/**
 * A layout by list scheduling, under rules that are drawn at random: from which end, what a
 * transfer counts for in the ranks, how much those are blurred, which lanes are favoured, and
 * whether to look ahead as PEFT does.
 */
final class Sketch {
    /** Looking ahead costs the square of the lanes for each edge. */
    private static final int MAX_LANES_AHEAD = 64;

    private final Lanes lanes;
    private final SplittableRandom random;
    private final boolean isForward;
    private final Side behind;
    private final Side ahead;

    Sketch(Lanes lanes, SplittableRandom random) {
        this.lanes = lanes;
        this.random = random;
        isForward = random.nextBoolean();
        behind = isForward ? lanes.before : lanes.after;
        ahead = isForward ? lanes.after : lanes.before;
    }

    /** A lane may be taken though a task ends up to {@code biasSeconds} later there. */
    Layout draw(double biasSeconds) {
        double[] outlook =
                lanes.count > MAX_LANES_AHEAD || random.nextInt(3) == 0
                        ? new double[lanes.tasks * lanes.count]
                        : lanes.outlooks.computeIfAbsent(ahead, side -> optimisticCosts());
        double[] bias = random.doubles(lanes.count).map(share -> share * biasSeconds).toArray();
        double[] ranks = ranks();
        int[] order =
                Layout.sorted(
                        IntStream.range(0, lanes.tasks).map(this::taskAt), task -> -ranks[task]);
        int[] laneOf = new int[lanes.tasks];
        double[] start = new double[lanes.tasks];
        double[] reach = new double[lanes.tasks];
        List<Timeline> timelines =
                Stream.generate(() -> new Timeline(Resources.ONE_SLOT)).limit(lanes.count).toList();
        for (int task : order) {
            double least = Double.POSITIVE_INFINITY;
            for (int lane = 0; lane < lanes.count; lane++) {
                double seconds = lanes.seconds(task, lane);
                double ready = lanes.clearance(behind, task, lane, 0, laneOf, reach);
                double rest = seconds + outlook[task * lanes.count + lane] + bias[lane];
                double gap =
                        ready + rest < least
                                ? timelines
                                        .get(lane)
                                        .earliestStart(ready, seconds, Resources.ONE_SLOT)
                                : ready;
                if (gap + rest < least) {
                    least = gap + rest;
                    laneOf[task] = lane;
                    start[task] = gap;
                    reach[task] = gap + seconds;
                }
            }
            timelines.get(laneOf[task]).book(start[task], reach[task], Resources.ONE_SLOT);
        }
        return new Layout(
                lanes,
                Layout.sorted(
                        IntStream.range(0, lanes.tasks),
                        task -> isForward ? start[task] : -reach[task]),
                laneOf);
    }

    /** The tasks from the end that it is drawn from, each after its neighbours on that side. */
    private int taskAt(int place) {
        return isForward ? place : lanes.tasks - 1 - place;
    }

    private double[] ranks() {
        double blur = random.nextDouble() * random.nextDouble();
        double secondsPerByte = random.nextDouble(2) * lanes.meanSecondsPerByte();
        double[] ranks = new double[lanes.tasks];
        for (int place = lanes.tasks - 1; place >= 0; place--) {
            int task = taskAt(place);
            for (int edge = ahead.firstEdge[task]; edge < ahead.firstEdge[task + 1]; edge++) {
                ranks[task] =
                        Math.max(
                                ranks[task],
                                ranks[ahead.neighbour[edge]] + ahead.bytes[edge] * secondsPerByte);
            }
            ranks[task] +=
                    lanes.meanSeconds(task) * StrictMath.exp(blur * random.nextDouble(-1, 1));
        }
        return ranks;
    }

    /** The least time from a task in each lane to the far end, if no lane were ever busy. */
    private double[] optimisticCosts() {
        int count = lanes.count;
        double[] costs = new double[lanes.tasks * count];
        for (int place = lanes.tasks - 1; place >= 0; place--) {
            int task = taskAt(place);
            for (int edge = ahead.firstEdge[task]; edge < ahead.firstEdge[task + 1]; edge++) {
                int other = ahead.neighbour[edge];
                for (int lane = 0; lane < count; lane++) {
                    double least = Double.POSITIVE_INFINITY;
                    for (int there = 0; there < count; there++) {
                        double cost =
                                ahead.bytes[edge] * lanes.secondsPerByte(lane, there)
                                        + lanes.seconds(other, there)
                                        + costs[other * count + there];
                        least = cost < least ? cost : least;
                    }
                    costs[task * count + lane] = Math.max(costs[task * count + lane], least);
                }
            }
        }
        return costs;
    }
}
