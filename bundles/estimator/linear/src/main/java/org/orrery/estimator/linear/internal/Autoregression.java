package org.orrery.estimator.linear.internal;

import java.util.List;

/**
 * Predicts the change from the last value as a weighted sum of how earlier ones differ from it. So
 * it holds at levels and scales that it has not seen, and with nothing learnt it is the last value.
 */
final class Autoregression implements Predictor {
    /** How many independent examples it takes to move a weight half way from zero to their fit. */
    private static final int PRIOR_EXAMPLES = 10;

    private final Lags lags;
    private final double[] weights;

    private Autoregression(Lags lags, double[] weights) {
        this.lags = lags;
        this.weights = weights;
    }

    /** One fit for all the series, to the mean of the next {@code horizon} values. */
    static Autoregression fit(Lags lags, List<Series> all, int horizon)
            throws InterruptedException {
        RidgeRegression regression = new RidgeRegression(lags.spans());
        double[] inputs = new double[lags.spans()];
        for (Series series : all) {
            for (int next = 1; next <= series.length() - horizon; next++) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                for (int span = 0; span < inputs.length; span++) {
                    inputs[span] = lags.excess(span, series, next);
                }
                regression.add(inputs, series.mean(next, next + horizon) - series.before(next));
            }
        }
        // Neighbouring examples share most of their future, so a horizon of them counts as one.
        return new Autoregression(lags, regression.solve((double) PRIOR_EXAMPLES * horizon));
    }

    @Override
    public int reach() {
        return lags.reach();
    }

    @Override
    public double predict(Series series, int next) {
        double expected = series.before(next);
        for (int span = 0; span < weights.length; span++) {
            expected += weights[span] * lags.excess(span, series, next);
        }
        return expected;
    }
}
