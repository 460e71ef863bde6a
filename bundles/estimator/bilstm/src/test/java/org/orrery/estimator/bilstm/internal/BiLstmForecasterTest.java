package org.orrery.estimator.bilstm.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.After;
import org.junit.Test;
import org.orrery.api.estimate.Forecaster;
import org.orrery.api.estimate.Forecaster.Model;
import org.orrery.kit.ForecasterContract;

public class BiLstmForecasterTest extends ForecasterContract {
    /** A node's. */
    private static final int HORIZON = 120;

    private final BiLstmForecaster forecaster = new BiLstmForecaster();
    private final Random random = new Random(1);

    @After
    public void stop() {
        forecaster.stop();
    }

    @Test
    public void learnsACycleAtAnyScale() throws InterruptedException {
        for (double scale : new double[] {1e-6, 1, 1e9}) {
            assertThat(errorAgainstLastValue(series(1000, i -> scale * (i / 5 % 2)), 1))
                    .isLessThan(0.25);
        }
    }

    @Test
    public void doesNotExpectASpikeToLast() throws InterruptedException {
        double[] spiky = series(3000, i -> random.nextDouble() < 0.03 ? 1 : near(0.05));

        assertThat(errorAgainstLastValue(spiky, HORIZON)).isLessThan(0.25);
    }

    @Test
    public void learnsFromAHistoryOfLittleMoreThanTwoHorizons() throws InterruptedException {
        double[] runQueue = series(500, i -> random.nextInt(5));

        assertThat(errorAgainstLastValue(runQueue, HORIZON)).isLessThan(0.75);
    }

    @Test
    public void believesALevelThatItHasNeverSeen() throws InterruptedException {
        Model model = forecaster.train(List.of(series(2000, i -> near(0.05))), HORIZON);
        int shift = model.lookback() - 10;

        assertThat(after(model, series(model.lookback(), i -> near(i < shift ? 0.05 : 0.9))))
                .isCloseTo(0.9, within(0.1));
    }

    @Test
    public void withNothingToLearnItGivesTheLastValue() throws InterruptedException {
        for (double[] history :
                List.of(
                        new double[0],
                        new double[] {1},
                        new double[] {1, 0, 1},
                        series(1000, i -> 0.3))) {
            Model model = forecaster.train(List.of(history), HORIZON);

            assertThat(after(model, series(model.lookback(), i -> model.lookback() - i + 6)))
                    .isEqualTo(7);
        }
        assertThat(forecaster.train(List.of(), Integer.MAX_VALUE).forecast(List.of())).isEmpty();
    }

    @Test
    public void noExampleSpansTwoSeries() throws InterruptedException {
        List<double[]> levels =
                IntStream.range(0, 50).mapToObj(level -> series(60, i -> level)).toList();

        assertThat(after(forecaster.train(levels, 5), levels.get(3))).isEqualTo(3);
    }

    @Test
    public void theSameHistoryGivesTheSameForecast() throws InterruptedException {
        double[] history = series(300, i -> near(0.5));
        double first = after(forecaster.train(List.of(history), 10), history);

        assertThat(first).isNotEqualTo(history[history.length - 1]);
        assertThat(after(forecaster.train(List.of(history), 10), history)).isEqualTo(first);
    }

    @Test
    public void anInterruptEndsTrainingAndSpoilsNothing() throws InterruptedException {
        double[] history = series(300, i -> near(0.5));
        Model model = forecaster.train(List.of(history), 1);
        double before = after(model, history);

        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> forecaster.train(List.of(history), 1))
                .isInstanceOf(InterruptedException.class);

        assertThat(after(model, history)).isEqualTo(before);
    }

    @Test
    public void onceStoppedItRefusesWorkAndTouchesNoFreedMemory() throws InterruptedException {
        Model model = forecaster.train(List.of(), 1);

        forecaster.stop();

        assertThatThrownBy(() -> after(model, new double[1])).hasMessageContaining("closed");
        assertThatThrownBy(() -> forecaster.train(List.of(), 1)).hasMessageContaining("stopped");
    }

    @Test
    public void refusesNonsense() throws InterruptedException {
        Model model = forecaster.train(List.of(), 1);

        assertThatThrownBy(() -> forecaster.train(List.of(), 0)).hasMessageContaining("1 or more");
        assertThatThrownBy(() -> forecaster.train(List.of(new double[] {Double.NaN}), 1))
                .hasMessage("a series cannot hold NaN");
        assertThatThrownBy(() -> model.forecast(List.of(new double[2])))
                .hasMessage("a past must have 1 values, not 2");
    }

    /** The RMSE over the last 40% of a series, as a share of the last value's. */
    private double errorAgainstLastValue(double[] values, int horizon) throws InterruptedException {
        int known = values.length * 6 / 10;
        Model model = forecaster.train(List.of(Arrays.copyOf(values, known)), horizon);
        double ours = 0;
        double lastValues = 0;
        for (int now = known; now + horizon <= values.length; now++) {
            double truth = Arrays.stream(values, now, now + horizon).average().orElseThrow();
            ours = Math.hypot(ours, after(model, Arrays.copyOf(values, now)) - truth);
            lastValues = Math.hypot(lastValues, values[now - 1] - truth);
        }
        return ours / lastValues;
    }

    private static double after(Model model, double[] values) {
        return model.forecast(
                        List.of(
                                Arrays.copyOfRange(
                                        values, values.length - model.lookback(), values.length)))[
                0];
    }

    private double near(double level) {
        return random.nextGaussian(level, 0.01);
    }

    private static double[] series(int length, IntToDoubleFunction value) {
        return IntStream.range(0, length).mapToDouble(value).toArray();
    }

    @Override
    protected Forecaster forecaster() {
        return forecaster;
    }
}
