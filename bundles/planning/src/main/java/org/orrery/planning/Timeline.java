package org.orrery.planning;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.orrery.api.model.Resources;

/** What one node has free over time: a step function that bookings cut into. */
public final class Timeline {
    private static final int INITIAL_STEPS = 8;
    private static final int STEPS_LOOKED_BACK = 64;

    // Step i lasts from starts[i] to starts[i + 1]. The last never ends and is wholly free.
    private double[] starts = new double[INITIAL_STEPS];
    private Resources[] free = new Resources[INITIAL_STEPS];
    private int steps = 1;

    /** An idle node, from time 0 on. */
    public Timeline(Resources capacity) {
        free[0] = capacity;
    }

    /**
     * The first time from {@code ready} on at which {@code demand} is free for {@code seconds}.
     * That may be in a gap between bookings. It is infinite if the node is too small.
     */
    public double earliestStart(double ready, double seconds, Resources demand) {
        double start = ready;
        for (int step = stepAt(ready); step < steps - 1; step++) {
            if (!free[step].covers(demand)) {
                start = starts[step + 1];
            } else if (start + seconds <= starts[step + 1]) {
                return start;
            }
        }
        return free[steps - 1].covers(demand) ? start : Double.POSITIVE_INFINITY;
    }

    /**
     * For how long before {@code time} {@code demand} has been free without a break. It is less
     * than the truth if many other bookings start or finish meanwhile.
     */
    public double idleBefore(double time, Resources demand) {
        int last = stepAt(time);
        double since = time;
        for (int step = starts[last] < time ? last : last - 1;
                step >= Math.max(0, last - STEPS_LOOKED_BACK) && free[step].covers(demand);
                step--) {
            since = starts[step];
        }
        return time - since;
    }

    /** Takes {@code demand} from {@code start} until {@code finish}. */
    public void book(double start, double finish, Resources demand) {
        change(start, finish, left -> left.minus(demand));
    }

    /** Undoes a booking. */
    public void release(double start, double finish, Resources demand) {
        change(start, finish, left -> left.plus(demand));
    }

    private void change(double start, double finish, UnaryOperator<Resources> change) {
        if (finish <= start) {
            return;
        }
        int first = splitAt(start);
        int end = splitAt(finish);
        for (int step = first; step < end; step++) {
            free[step] = change.apply(free[step]);
        }
        // Back-to-back bookings become one step, which keeps a search for a gap short.
        mergeWithPrevious(end);
        mergeWithPrevious(first);
    }

    private int stepAt(double time) {
        int found = Arrays.binarySearch(starts, 0, steps, time);
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    private int splitAt(double time) {
        int step = stepAt(time);
        if (starts[step] >= time) {
            return step;
        }
        if (steps == starts.length) {
            starts = Arrays.copyOf(starts, steps * 2);
            free = Arrays.copyOf(free, steps * 2);
        }
        System.arraycopy(starts, step, starts, step + 1, steps - step);
        System.arraycopy(free, step, free, step + 1, steps - step);
        starts[step + 1] = time;
        steps++;
        return step + 1;
    }

    private void mergeWithPrevious(int step) {
        if (step > 0 && free[step].equals(free[step - 1])) {
            steps--;
            System.arraycopy(starts, step + 1, starts, step, steps - step);
            System.arraycopy(free, step + 1, free, step, steps - step);
        }
    }
}
