package org.orrery.examples.anomaly;

import java.util.Locale;

/** A way to look at a series. Each brings out a kind of anomaly that the others blur. */
enum View {
    /** Single rows: spikes and dropouts. */
    SHORT(1),
    /** Means of a few rows: odd shapes. */
    MEDIUM(4),
    /** Means of many rows: shifts in level, and cycles that fail to come. */
    LONG(16),
    /** How much the value moves from row to row: bursts of noise, and a sensor that sticks. */
    ROUGHNESS(16);

    /** How many points of a view an autoencoder sees at once. */
    static final int WINDOW_POINTS = 16;

    /** A short series gets narrower windows, so that it still has this many to learn from. */
    private static final int MIN_WINDOWS = 8;

    private final int fullRowsPerPoint;

    View(int fullRowsPerPoint) {
        this.fullRowsPerPoint = fullRowsPerPoint;
    }

    int rowsPerPoint(int seriesRows) {
        return Math.max(1, Math.min(fullRowsPerPoint, seriesRows / (MIN_WINDOWS * WINDOW_POINTS)));
    }

    /** The series in this view: for each row, the point that is centred on it or nearest to it. */
    double[] signal(double[] values) {
        return Doubles.movingMean(
                this == ROUGHNESS ? steps(values) : values, rowsPerPoint(values.length));
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static double[] steps(double[] values) {
        double[] steps = new double[values.length];
        for (int row = 1; row < values.length; row++) {
            // The root keeps one large step from outweighing many small ones.
            steps[row] = Math.sqrt(Math.abs(values[row] - values[row - 1]));
        }
        steps[0] = steps[1];
        return steps;
    }
}
