package org.orrery.commands.internal.offline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.Assert.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.Test;
import org.orrery.api.estimate.Forecaster;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.offline.Backtest.Score;

public class BacktestTest {
    /** A model that gives whatever answers it is made with. */
    record Scripted(int lookback, Function<List<double[]>, double[]> answers)
            implements Forecaster.Model {
        @Override
        public double[] forecast(List<double[]> pasts) {
            return answers.apply(pasts);
        }
    }

    private final Backtest test = new Backtest(List.of(new double[] {1, 2, 3, 4, 5, 6}), 2);

    @Test
    public void aForecasterSeesNothingOfWhatItIsScoredOn() throws Exception {
        List<double[]> learnt = new ArrayList<>();
        List<double[]> shown = new ArrayList<>();
        Score score =
                test.score(
                        "spy",
                        (series, horizon) -> {
                            learnt.addAll(series);
                            return new Scripted(
                                    4,
                                    pasts -> {
                                        shown.addAll(pasts);
                                        return new double[] {4, 6};
                                    });
                        });
        assertThat(learnt).containsExactly(new double[] {1, 2, 3});
        assertThat(shown).containsExactly(new double[] {1, 1, 2, 3}, new double[] {1, 2, 3, 4});
        assertThat(score).isEqualTo(new Score(2, 0.5, 1.5, 2));
    }

    @Test
    public void aForecasterThatThrowsFailsTheCommand() {
        assertThat(
                        failure(
                                (series, horizon) -> {
                                    throw new UnsatisfiedLinkError("no library");
                                }))
                .isEqualTo("the forecaster odd threw java.lang.UnsatisfiedLinkError: no library");
    }

    @Test
    public void soDoesOneThatAnswersNonsense() {
        assertThat(failure(1, 0, Double.NaN)).contains("not a number");
        assertThat(failure(1, 0, Double.MAX_VALUE)).contains("too large");
        assertThat(failure(1, 0)).contains("one forecast for each past");
        assertThat(failure(0, 0, 0)).contains("looks back 0 values");
        assertThat(failure(Integer.MAX_VALUE, 0, 0)).contains("looks back 2147483647 values");
    }

    private String failure(int lookback, double... forecasts) {
        return failure((series, horizon) -> new Scripted(lookback, pasts -> forecasts));
    }

    private String failure(Forecaster forecaster) {
        Failure failure = assertThrows(Failure.class, () -> test.score("odd", forecaster));
        assertThat(failure.exitStatus()).isEqualTo(Failure.FAILED);
        return String.valueOf(failure.getMessage());
    }
}
