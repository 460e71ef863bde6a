package org.orrery.node.internal.load;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.orrery.api.estimate.Forecaster;
import org.orrery.api.model.Load;
import org.orrery.node.internal.guard.Plugin;

/**
 * One forecaster's models of both measures of load. With each forecast they are also tried on the
 * latest windows whose outcome is known. Training leaves those out, so no trial is of values that a
 * model has seen.
 */
final class LoadModels {
    private static final int TRIALS = 16;

    /** A prime, so that the trials do not fall in step with a load that has a round period. */
    private static final int TRIAL_SPACING = 7;

    private static final int MIN_EXAMPLES = 60;

    /** On a steady load the last value is exact, and a model must not lose by rounding. */
    private static final double NEGLIGIBLE_RMSE = 0.001;

    private final int horizon;
    private final GuardedModel utilisation;
    private final GuardedModel runQueue;

    LoadModels(Plugin<Forecaster> forecaster, int horizon) {
        this.horizon = horizon;
        this.utilisation = new GuardedModel(forecaster);
        this.runQueue = new GuardedModel(forecaster);
    }

    /** The shortest history that is enough both to train on and to try the result. */
    static int samplesNeeded(int horizon) {
        return MIN_EXAMPLES + horizon + heldOut(horizon);
    }

    int horizon() {
        return horizon;
    }

    void train(List<Load> history) throws IOException {
        List<Load> examples = history.subList(0, history.size() - heldOut(horizon));
        utilisation.train(Measure.UTILISATION.series(examples), horizon);
        runQueue.train(Measure.RUN_QUEUE.series(examples), horizon);
    }

    /** The mean load over the horizon, unless either model did worse than the last value. */
    Optional<Load> forecast(List<Load> history) throws IOException {
        OptionalDouble share = forecast(utilisation, Measure.UTILISATION, history);
        OptionalDouble threads = forecast(runQueue, Measure.RUN_QUEUE, history);
        return share.isPresent() && threads.isPresent()
                ? Optional.of(new Load(share.getAsDouble(), threads.getAsDouble()))
                : Optional.empty();
    }

    void close() throws IOException {
        try {
            utilisation.close();
        } finally {
            runQueue.close();
        }
    }

    private OptionalDouble forecast(GuardedModel model, Measure measure, List<Load> history)
            throws IOException {
        double[] series = measure.series(history);
        int first = series.length - heldOut(horizon);
        IntStream trials = IntStream.range(0, TRIALS).map(trial -> first + trial * TRIAL_SPACING);
        int[] origins = IntStream.concat(trials, IntStream.of(series.length)).toArray();
        double[] forecasts =
                Arrays.stream(model.forecast(series, origins)).map(measure::clamp).toArray();

        double ofModel = 0;
        double ofLastValue = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            int next = origins[trial];
            double outcome = Arrays.stream(series, next, next + horizon).sum() / horizon;
            ofModel += Math.pow(forecasts[trial] - outcome, 2) / TRIALS;
            ofLastValue += Math.pow(series[next - 1] - outcome, 2) / TRIALS;
        }
        return Math.sqrt(ofModel) <= Math.sqrt(ofLastValue) + NEGLIGIBLE_RMSE
                ? OptionalDouble.of(forecasts[TRIALS])
                : OptionalDouble.empty();
    }

    /** The samples from the start of the first trial's window to the end of the last's. */
    private static int heldOut(int horizon) {
        return (TRIALS - 1) * TRIAL_SPACING + horizon;
    }
}
