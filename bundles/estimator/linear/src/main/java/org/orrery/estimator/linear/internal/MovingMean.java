package org.orrery.estimator.linear.internal;

/** Expects the mean of the last {@code reach} values to go on. */
record MovingMean(int reach) implements Predictor {
    @Override
    public double predict(Series series, int next) {
        return series.mean(next - reach, next);
    }
}
