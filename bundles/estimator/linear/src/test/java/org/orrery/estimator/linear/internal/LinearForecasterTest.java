package org.orrery.estimator.linear.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.Assert.assertThrows;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.Test;
import org.orrery.api.estimate.Forecaster;
import org.orrery.api.estimate.Forecaster.Model;
import org.orrery.kit.ForecasterContract;

public class LinearForecasterTest extends ForecasterContract {
    private static final int NODES_HORIZON = 120;

    private final Forecaster linear = new LinearForecaster();
    private final Random random = new Random(1);

    @Test
    public void aSteadyLoadGoesOnExactlyHoweverLittleWasLearnt() throws InterruptedException {
        for (int length : List.of(0, 1, 2, 5, 500)) {
            for (int horizon : List.of(1, NODES_HORIZON)) {
                Model model = linear.train(List.of(series(length, at -> 0.3)), horizon);
                assertThat(forecast(model, new double[] {0.7}, 1)).isEqualTo(0.7);
            }
        }
    }

    @Test
    public void itLearnsACycle() throws InterruptedException {
        double[] cycle = series(1000, at -> (at % 20 < 5 ? 0.7 : 0.1) + noise(0.02));
        assertThat(errorOverLastValues(cycle, 1)).isLessThan(0.25);
    }

    @Test
    public void itDoesNotTakeSpikesToLast() throws InterruptedException {
        double[] spiky = series(2000, at -> random.nextDouble() < 0.03 ? 0.9 : 0.1);
        assertThat(errorOverLastValues(spiky, 1)).isLessThan(0.8);
        assertThat(errorOverLastValues(spiky, NODES_HORIZON)).isLessThan(0.25);
    }

    @Test
    public void itLosesLittleOnRandomWalksWhereTheLastValueIsBest() throws InterruptedException {
        for (int length : List.of(50, 200, 2000)) {
            double[] walk = series(length, at -> noise(0.01));
            Arrays.parallelPrefix(walk, Double::sum);
            assertThat(errorOverLastValues(walk, 1)).as("%s values", length).isLessThan(1.1);
        }
    }

    @Test
    public void itFollowsAChangeOfLevelThoughItLearntOnlyNoise() throws InterruptedException {
        double[] runQueue = series(2000, at -> (at < 1500 ? 1 : 6) + noise(0.2));
        for (int horizon : List.of(1, NODES_HORIZON)) {
            Model model = linear.train(List.of(Arrays.copyOf(runQueue, 1200)), horizon);
            for (int next = 1505; next < runQueue.length; next++) {
                assertThat(forecast(model, runQueue, next)).isCloseTo(6, within(1.0));
            }
        }
    }

    @Test
    public void theUnitAndTheLevelOfAMeasureChangeNothing() throws InterruptedException {
        double[] shares = series(600, at -> 0.5 + 0.2 * Math.sin(at / 9.0) + noise(0.05));
        double[] scaled = series(600, at -> 1000 * shares[at] + 50);
        assertThat(forecast(linear.train(List.of(scaled), 12), scaled, 600))
                .isCloseTo(
                        1000 * forecast(linear.train(List.of(shares), 12), shares, 600) + 50,
                        within(1e-6));
    }

    @Test
    public void theOrderOfTheSeriesChangesNothingSinceNoExampleSpansTwo()
            throws InterruptedException {
        double[] low = series(100, at -> 0.1 + noise(0.02));
        double[] high = series(100, at -> 0.9 + noise(0.02));
        assertThat(forecast(linear.train(List.of(low, high), 3), low, 100))
                .isCloseTo(forecast(linear.train(List.of(high, low), 3), low, 100), within(1e-12));
    }

    @Test
    public void trainingGivesUpWhenInterrupted() {
        Thread.currentThread().interrupt();
        assertThrows(InterruptedException.class, () -> linear.train(List.of(new double[9]), 1));
    }

    /** The ratio of the two RMSEs on the second half of a series, having learnt from the first. */
    private double errorOverLastValues(double[] values, int horizon) throws InterruptedException {
        Model model = linear.train(List.of(Arrays.copyOf(values, values.length / 2)), horizon);
        double ofModel = 0;
        double ofLastValue = 0;
        for (int next = values.length / 2; next + horizon <= values.length; next++) {
            double outcome = Arrays.stream(values, next, next + horizon).sum() / horizon;
            ofModel += Math.pow(forecast(model, values, next) - outcome, 2);
            ofLastValue += Math.pow(values[next - 1] - outcome, 2);
        }
        return Math.sqrt(ofModel / ofLastValue);
    }

    private static double forecast(Model model, double[] values, int next) {
        int lookback = model.lookback();
        double[] past = series(lookback, at -> values[Math.max(0, next - lookback + at)]);
        return model.forecast(List.of(past))[0];
    }

    private static double[] series(int length, IntToDoubleFunction value) {
        return IntStream.range(0, length).mapToDouble(value).toArray();
    }

    private double noise(double deviation) {
        return deviation * random.nextGaussian();
    }

    @Override
    protected Forecaster forecaster() {
        return linear;
    }
}
