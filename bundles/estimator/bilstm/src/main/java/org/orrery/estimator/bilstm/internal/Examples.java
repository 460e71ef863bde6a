package org.orrery.estimator.bilstm.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * What there is to learn from.
 *
 * @param longest how many values the longest series has
 * @param horizon how many values follow each example
 * @param validation the newest moments of each series, which say when to stop. No value that they
 *     are to predict is one that {@code training} is to predict
 */
record Examples(int longest, int horizon, List<Example> training, List<Example> validation) {
    private static final double VALIDATION_SHARE = 0.2;

    /** Of more moments than this, a random sample is taken. */
    private static final int MAX_MOMENTS = 100_000;

    /** A history of fewer horizons than this shows too few outcomes, so a shorter one stands in. */
    private static final int MIN_HORIZONS = 5;

    static Examples from(List<double[]> history, int wantedHorizon, Random random) {
        int longest = history.stream().mapToInt(values -> values.length).max().orElse(0);
        int horizon = Math.max(1, Math.min(wantedHorizon, longest / MIN_HORIZONS));
        long all = history.stream().mapToLong(values -> Math.max(0, values.length - horizon)).sum();
        List<Example> training = new ArrayList<>();
        List<Example> validation = new ArrayList<>();
        for (double[] values : history) {
            Series series = new Series(values);
            int moments = series.length() - horizon;
            int split = moments - (int) (moments * VALIDATION_SHARE);
            for (int now = 1; now <= moments; now++) {
                boolean isInGap = now <= split && now + horizon - 1 > split;
                if (!isInGap && random.nextDouble() * all < MAX_MOMENTS) {
                    (now > split ? validation : training).add(Example.at(series, now, horizon));
                }
            }
        }
        return new Examples(longest, horizon, training, validation);
    }
}
