package org.orrery.examples.anomaly;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * A signal in standard deviations from its mean, so that its unit and offset do not matter.
 *
 * @param actual the whole signal
 * @param usual the same with its extremes clipped. An autoencoder sees only this, or it would
 *     faithfully rebuild a smooth drift to a level that was never seen before.
 */
record Scaled(double[] actual, double[] usual) {
    private static final double CLIPPED_SHARE = 0.03;

    /** Variation below this share of the level is rounding, and must not be magnified. */
    private static final double RESOLUTION = 1e-9;

    /** Keeps squared errors finite. */
    private static final double MAX_DEVIATIONS = 1e100;

    static Scaled of(double[] signal) {
        double low = Doubles.quantile(signal, CLIPPED_SHARE);
        double high = Doubles.quantile(signal, 1 - CLIPPED_SHARE);
        double[] clipped = Arrays.stream(signal).map(value -> clip(value, low, high)).toArray();
        double mean = Doubles.mean(clipped, 0, clipped.length);
        // In a signal that is flat but for a few rows, those rows give the only scale there is.
        double deviation = Doubles.standardDeviation(low < high ? clipped : signal);
        double unit = Math.max(deviation, RESOLUTION * Math.abs(mean) + Double.MIN_NORMAL);
        DoubleUnaryOperator scale =
                value -> clip((value - mean) / unit, -MAX_DEVIATIONS, MAX_DEVIATIONS);
        return new Scaled(
                Arrays.stream(signal).map(scale).toArray(),
                Arrays.stream(clipped).map(scale).toArray());
    }

    private static double clip(double value, double low, double high) {
        return Math.max(low, Math.min(high, value));
    }
}
