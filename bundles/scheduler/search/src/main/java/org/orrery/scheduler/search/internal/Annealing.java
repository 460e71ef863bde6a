package org.orrery.scheduler.search.internal;

import java.util.SplittableRandom;
import org.orrery.planning.Schedule;

/** Simulated annealing of a {@link Layout}, by {@link Sweep}s that cool. */
final class Annealing implements Strategy<Layout> {
    // Temperatures, as shares of scaleSeconds. Each run starts between the first two.
    private static final double HOTTEST = 0.05;
    private static final double MILDEST = 0.005;
    private static final double COLDEST = 0.0006;

    /**
     * Heat scales with the time that a lane takes over this many tasks, or with the whole schedule
     * if that is shorter.
     */
    private static final double SCALE_TASKS = 5;

    /** The most that a fresh draft favours a lane by, as a share of the same. */
    private static final double BIAS = 0.1;

    /** A move that looks at more lanes and edges than this counts as several steps. */
    private static final int LOOKS_PER_STEP = 16;

    private final Lanes lanes;
    private final Layout first;
    private final double scaleSeconds;

    Annealing(Lanes lanes, Schedule first) {
        this.lanes = lanes;
        this.first = lanes.layout(first);
        scaleSeconds = this.first.length() * Math.min(1, SCALE_TASKS * lanes.count / lanes.tasks);
    }

    @Override
    public int tasks() {
        return lanes.tasks;
    }

    @Override
    public long stepsPerPass() {
        long looks = (long) lanes.tasks * lanes.count + lanes.before.neighbour.length;
        return Math.max(lanes.tasks, looks / LOOKS_PER_STEP);
    }

    @Override
    public Layout first() {
        return first;
    }

    @Override
    public Layout fresh(SplittableRandom random) {
        return new Sketch(lanes, random)
                .draw(random.nextBoolean() ? 0 : random.nextDouble(BIAS) * scaleSeconds);
    }

    /** Two lanes trade their tasks for a stretch of time, which often runs to one end or both. */
    @Override
    public Layout shake(Layout draft, SplittableRandom random) {
        int one = random.nextInt(lanes.count);
        int other = (one + 1 + random.nextInt(Math.max(1, lanes.count - 1))) % lanes.count;
        double from = random.nextBoolean() ? 0 : random.nextDouble() * draft.length();
        double until =
                draft.length()
                        - (random.nextBoolean()
                                ? 0
                                : random.nextDouble() * (draft.length() - from));
        int[] laneOf = draft.lane.clone();
        for (int task = 0; task < lanes.tasks; task++) {
            int lane = laneOf[task] == one ? other : laneOf[task] == other ? one : laneOf[task];
            if (draft.finish[task] >= from
                    && draft.finish[task] <= until
                    && Double.isFinite(lanes.seconds(task, lane))) {
                laneOf[task] = lane;
            }
        }
        return new Layout(lanes, draft.order, laneOf);
    }

    @Override
    public Layout improve(Layout draft, Effort effort, SplittableRandom random) {
        double hot = between(HOTTEST, MILDEST, random.nextDouble());
        Frontier frontier = new Frontier(lanes, draft);
        Sweep sweep = new Sweep(frontier, random);
        Layout best = draft;
        long steps = 2 * stepsPerPass();
        for (double spent = effort.spend(steps); spent < 1; spent = effort.spend(steps)) {
            double heatSeconds = scaleSeconds * between(hot, COLDEST, spent);
            sweep.pass(heatSeconds);
            sweep.pass(heatSeconds);
            if (lanes.score(frontier.reach).compareTo(best.score) < 0) {
                best = frontier.toLayout();
            }
        }
        return best;
    }

    @Override
    public Goal.Score score(Layout draft) {
        return draft.score;
    }

    @Override
    public Schedule schedule(Layout draft) {
        return lanes.schedule(draft);
    }

    private static double between(double from, double to, double share) {
        return from * StrictMath.pow(to / from, share);
    }
}
