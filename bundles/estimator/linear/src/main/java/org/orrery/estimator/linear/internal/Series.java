package org.orrery.estimator.linear.internal;

/**
 * Evenly spaced values, any span of which is averaged in constant time. They are measured from the
 * first, which also stands in for those before it. That keeps the sums of a steady load exact.
 */
final class Series {
    private final double origin;
    private final double[] sumBefore;

    Series(double[] values) {
        origin = values.length == 0 ? 0 : values[0];
        sumBefore = new double[values.length + 1];
        for (int index = 0; index < values.length; index++) {
            sumBefore[index + 1] = sumBefore[index] + (values[index] - origin);
        }
    }

    int length() {
        return sumBefore.length - 1;
    }

    /** What the values are measured from. */
    double origin() {
        return origin;
    }

    /** The value that precedes the index {@code next}. */
    double before(int next) {
        return mean(next - 1, next);
    }

    /** The mean of the values at {@code from} and after, up to but without {@code to}. */
    double mean(int from, int to) {
        return (sumBefore[Math.max(0, to)] - sumBefore[Math.max(0, from)]) / (to - from);
    }
}
