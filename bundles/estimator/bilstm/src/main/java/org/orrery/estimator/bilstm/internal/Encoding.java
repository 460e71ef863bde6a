package org.orrery.estimator.bilstm.internal;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * Turns pasts of any scale into a fixed number of steps of about unit size. Each past is measured
 * from its last value and by its own spread, so what is learnt at one level of load holds at
 * others.
 *
 * @param lookback how many values a past has
 * @param unit the root mean square of the changes that were learnt from, or 1 if there were none
 * @param deepestFall the least of those changes, and at most 0
 * @param highestRise the greatest, and at least 0
 */
record Encoding(int lookback, double unit, double deepestFall, double highestRise) {
    static final int STEPS = 24;

    /** A step's value, and the spread of its past. */
    static final int FEATURES = 2;

    private static final int HORIZONS_BACK = 3;

    /** The least spread, in units, so that a flat past can still be followed by a change. */
    private static final double MIN_SPREAD = 0.3;

    static Encoding fitting(Examples examples) {
        double[] changes = examples.training().stream().mapToDouble(Example::change).toArray();
        DoubleSummaryStatistics range = Arrays.stream(changes).summaryStatistics();
        double size = rootMeanSquare(changes);
        int wanted = Math.max(STEPS, HORIZONS_BACK * examples.horizon());
        return new Encoding(
                Math.max(1, Math.min(wanted, examples.longest() / 2)),
                size > 0 ? size : 1,
                Math.min(0, range.getMin()),
                Math.max(0, range.getMax()));
    }

    Batch encode(List<Example> examples) {
        float[] inputs = new float[examples.size() * STEPS * FEATURES];
        float[] spreads = new float[examples.size()];
        float[] changes = new float[examples.size()];
        int next = 0;
        for (int i = 0; i < examples.size(); i++) {
            double[] steps = steps(examples.get(i));
            double spread = Math.hypot(rootMeanSquare(steps), MIN_SPREAD);
            float wildness = (float) squash(Math.log(spread));
            for (double step : steps) {
                inputs[next++] = (float) (step / spread);
                inputs[next++] = wildness;
            }
            spreads[i] = (float) spread;
            changes[i] = (float) (examples.get(i).change() / unit);
        }
        return new Batch(inputs, spreads, changes);
    }

    /**
     * The change that an output of the network stands for. It is never greater than any that was
     * learnt from: a network that has seen only noise would take a new level for noise too, and
     * predict a return to the old one.
     */
    double decode(float output) {
        return Math.max(deepestFall, Math.min(highestRise, output * unit));
    }

    /**
     * In units above the last value, oldest first. The newest step is one value, and older ones are
     * means over ever more, so a long lookback costs the network nothing. The oldest value stands
     * in for any that are missing.
     */
    private double[] steps(Example example) {
        double[] steps = new double[STEPS];
        int now = example.now();
        int oldest = Math.max(0, now - lookback);
        for (int age = 0; age < STEPS; age++) {
            int from = Math.max(oldest, now - valuesIn(age + 1));
            int to = Math.max(from + 1, now - valuesIn(age));
            steps[STEPS - 1 - age] = example.series().meanAbove(now - 1, from, to) / unit;
        }
        return steps;
    }

    /** How many values the newest {@code count} steps cover. */
    private int valuesIn(int count) {
        long spare = Math.max(0, lookback - STEPS);
        return count + (int) (spare * count * (count - 1) / (STEPS * (STEPS - 1)));
    }

    /** Keeps what lies far outside all that was learnt from close to its edge. */
    private static double squash(double value) {
        return value / (1 + Math.abs(value) / 2);
    }

    private static double rootMeanSquare(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value * value;
        }
        return Math.sqrt(sum / Math.max(1, values.length));
    }
}
