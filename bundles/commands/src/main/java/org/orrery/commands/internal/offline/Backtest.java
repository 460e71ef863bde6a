package org.orrery.commands.internal.offline;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.orrery.api.estimate.Forecaster;
import org.orrery.commands.internal.base.Failure;

/**
 * Scores a forecaster on series whose future is known. One model learns from the first 60% of each,
 * and forecasts from every later point, given the true values before it.
 */
final class Backtest {
    private static final int TRAINING_PERCENT = 60;

    /** Forecasts in one call, which bounds the memory that a long series takes. */
    private static final int BATCH = 1024;

    private static final int MAX_LOOKBACK = 10_000;

    /**
     * Root mean square errors, pooled over all series.
     *
     * @param lastMeanRmse of taking the mean of the last {@code horizon} values to go on
     */
    record Score(long scored, double rmse, double lastValueRmse, double lastMeanRmse) {
        /** Tactical Jupiter's measure, for values from 0 to 1. */
        double accuracy() {
            return 1 - rmse;
        }
    }

    private final List<double[]> series;
    private final int horizon;

    /**
     * A test of forecasts of the mean of the next {@code horizon} values.
     *
     * @param series each of at least two values
     */
    Backtest(List<double[]> series, int horizon) {
        this.series = series;
        this.horizon = horizon;
    }

    /** How many series it holds. */
    int size() {
        return series.size();
    }

    /** The longest horizon that the scored part of some series holds. */
    int longestHorizon() {
        return series.stream().mapToInt(each -> each.length - trained(each)).max().orElse(0);
    }

    Score score(String name, Forecaster forecaster) throws Failure, InterruptedException {
        List<double[]> training =
                series.stream().map(each -> Arrays.copyOf(each, trained(each))).toList();
        try (Forecaster.Model model = forecaster.train(training, horizon)) {
            if (model == null) {
                throw fault(name, "gave no model");
            }
            return score(name, model);
        } catch (RuntimeException | Error e) {
            throw fault(name, "threw " + e);
        }
    }

    private Score score(String name, Forecaster.Model model) throws Failure {
        int lookback = model.lookback();
        if (lookback < 1 || lookback > MAX_LOOKBACK) {
            throw fault(
                    name, "looks back %s values, not 1 to %s".formatted(lookback, MAX_LOOKBACK));
        }
        Errors errors = new Errors();
        for (double[] values : series) {
            int end = values.length - horizon + 1;
            for (int from = trained(values); from < end; from += BATCH) {
                List<double[]> pasts =
                        IntStream.range(from, Math.min(end, from + BATCH))
                                .mapToObj(next -> past(values, next, lookback))
                                .toList();
                double[] forecasts = model.forecast(pasts);
                if (forecasts == null || forecasts.length != pasts.size()) {
                    throw fault(name, "did not give one forecast for each past");
                }
                errors.add(values, from, forecasts);
            }
        }
        Score score = errors.score();
        if (!Double.isFinite(score.rmse())) {
            throw fault(name, "gave a forecast that is not a number, or too large to score");
        }
        return score;
    }

    private static Failure fault(String name, String what) {
        return Failure.failed("the forecaster " + name + " " + what);
    }

    private static int trained(double[] values) {
        return (int) ((long) values.length * TRAINING_PERCENT / 100);
    }

    /** The values before {@code next}. The first stands in for any that the series lacks. */
    private static double[] past(double[] values, int next, int count) {
        double[] past = new double[count];
        Arrays.setAll(past, index -> values[Math.max(0, next - count + index)]);
        return past;
    }

    /** Sums of squares. */
    private final class Errors {
        private long count;
        private double ofModel;
        private double ofLastValue;
        private double ofLastMean;

        void add(double[] values, int from, double[] forecasts) {
            for (int next = from; next < from + forecasts.length; next++) {
                double truth = mean(values, next, next + horizon);
                count++;
                ofModel += Math.pow(forecasts[next - from] - truth, 2);
                ofLastValue += Math.pow(values[next - 1] - truth, 2);
                ofLastMean += Math.pow(mean(values, Math.max(0, next - horizon), next) - truth, 2);
            }
        }

        Score score() {
            return new Score(
                    count,
                    Math.sqrt(ofModel / count),
                    Math.sqrt(ofLastValue / count),
                    Math.sqrt(ofLastMean / count));
        }

        private static double mean(double[] values, int from, int to) {
            return Arrays.stream(values, from, to).sum() / (to - from);
        }
    }
}
