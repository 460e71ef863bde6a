package org.orrery.node.internal.load;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.estimate.Forecaster;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.PluginFault;

/**
 * A forecaster's model, reached only through the guard and with its answers checked. A call that
 * was given up may still be running, so the guard's threads take turns by this object's lock.
 */
final class GuardedModel {
    private static final Duration TRAINING_LIMIT = Duration.ofMinutes(10);
    private static final int MAX_LOOKBACK = 10_000;

    private final Plugin<Forecaster> plugin;
    private Forecaster.@Nullable Model model;
    private boolean isFreed;

    GuardedModel(Plugin<Forecaster> plugin) {
        this.plugin = plugin;
    }

    void train(double[] series, int horizon) throws IOException {
        plugin.run(TRAINING_LIMIT, forecaster -> learn(forecaster, series, horizon));
    }

    /** A finite forecast from each of the indices {@code origins}, given the values before it. */
    double[] forecast(double[] series, int[] origins) throws IOException {
        double[] forecasts = plugin.call(Plugin.PROMPTLY, forecaster -> ask(series, origins));
        if (forecasts == null
                || forecasts.length != origins.length
                || !Arrays.stream(forecasts).allMatch(Double::isFinite)) {
            throw new PluginFault(plugin.name() + " did not give a number for each forecast");
        }
        return forecasts;
    }

    /** Frees the model even if the thread is interrupted, since nothing else ever would. */
    void close() throws IOException {
        // The guard of a removed plug-in accepts no more calls, so this takes one of its own.
        try (Plugin<GuardedModel> guard = new Plugin<>(plugin.name(), 0, () -> this)) {
            guard.run(Plugin.PROMPTLY, GuardedModel::free);
        } catch (InterruptedIOException e) {
            Thread.interrupted();
            try {
                close();
            } finally {
                Thread.currentThread().interrupt();
            }
        }
    }

    private synchronized void learn(Forecaster forecaster, double[] series, int horizon)
            throws InterruptedException {
        if (!isFreed) {
            model = forecaster.train(List.of(series), horizon);
        }
    }

    private synchronized double[] ask(double[] series, int[] origins) throws PluginFault {
        if (model == null) {
            throw new PluginFault(plugin.name() + " gave no model");
        }
        int lookback = model.lookback();
        if (lookback < 1 || lookback > MAX_LOOKBACK) {
            throw new PluginFault(
                    "%s looks back %s values, not 1 to %s"
                            .formatted(plugin.name(), lookback, MAX_LOOKBACK));
        }
        return model.forecast(
                IntStream.of(origins).mapToObj(next -> past(series, next, lookback)).toList());
    }

    private synchronized void free() {
        isFreed = true;
        Forecaster.Model held = model;
        model = null;
        if (held != null) {
            held.close();
        }
    }

    /** The values before {@code next}. The first stands in for any that the series lacks. */
    private static double[] past(double[] series, int next, int count) {
        double[] past = new double[count];
        Arrays.setAll(past, index -> series[Math.max(0, next - count + index)]);
        return past;
    }
}
