package org.orrery.estimator.bilstm.internal;

/**
 * Values as running sums, so that the mean of a long stretch costs no more than that of a short
 * one. They are measured from the first, which keeps a constant series free of rounding errors.
 */
final class Series {
    private final double[] sums;

    Series(double[] values) {
        sums = new double[values.length + 1];
        for (int i = 0; i < values.length; i++) {
            if (!Double.isFinite(values[i])) {
                throw new IllegalArgumentException("a series cannot hold " + values[i]);
            }
            sums[i + 1] = sums[i] + (values[i] - values[0]);
        }
    }

    int length() {
        return sums.length - 1;
    }

    /** How far the mean of the values from {@code from} until {@code to} lies above one value. */
    double meanAbove(int index, int from, int to) {
        return (sums[to] - sums[from]) / (to - from) - (sums[index + 1] - sums[index]);
    }
}
