package org.orrery.estimator.linear.internal;

import java.util.Arrays;
import java.util.List;
import org.orrery.api.estimate.Forecaster;

/** Averages predictors, each weighted by how well it did on the very past that it is given. */
final class Blend implements Forecaster.Model {
    /** How many of its latest predictions a predictor is judged by. */
    private static final int TRIALS = 128;

    /** Twice the squared error earns a sixteenth of the weight, while near ties share it. */
    private static final int SHARPNESS = 4;

    private final List<Predictor> predictors;
    private final int horizon;

    Blend(List<Predictor> predictors, int horizon) {
        this.predictors = predictors;
        this.horizon = horizon;
    }

    @Override
    public int lookback() {
        return TRIALS + predictors.stream().mapToInt(Predictor::reach).max().orElseThrow();
    }

    @Override
    public double[] forecast(List<double[]> pasts) {
        return pasts.stream().map(Series::new).mapToDouble(this::forecast).toArray();
    }

    private double forecast(Series past) {
        double[] errors =
                predictors.stream().mapToDouble(each -> squaredError(each, past)).toArray();
        double least = Arrays.stream(errors).min().orElseThrow();
        double sum = 0;
        double weights = 0;
        for (int index = 0; index < errors.length; index++) {
            double weight = errors[index] == 0 ? 1 : Math.pow(least / errors[index], SHARPNESS);
            sum += weight * predictors.get(index).predict(past, past.length());
            weights += weight;
        }
        return past.origin() + sum / weights;
    }

    /** A prediction whose horizon is still open is held against the part that has passed. */
    private double squaredError(Predictor predictor, Series past) {
        double sum = 0;
        for (int age = 1; age <= TRIALS; age++) {
            int next = past.length() - age;
            double outcome = past.mean(next, next + Math.min(age, horizon));
            double error = predictor.predict(past, next) - outcome;
            sum += error * error;
        }
        return sum;
    }
}
