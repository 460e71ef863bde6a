package org.orrery.node.internal.load;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.orrery.api.estimate.Forecaster;
import org.orrery.api.model.Load;
import org.orrery.api.model.Outlook;
import org.orrery.node.internal.guard.PluginSet;
import org.orrery.node.internal.guard.Threads;
import org.orrery.node.internal.load.Trainer.Forecast;

/**
 * Keeps the history of a node's background load, and says what to expect of it. Forecasters work on
 * a thread of their own, which no method here waits for. Time is counted in samples, one a second.
 */
final class Forecasts implements AutoCloseable {
    private static final int HISTORY_SECONDS = 3600;

    /** A longer window would leave too little of the history to train on. */
    private static final int MAX_HORIZON_SECONDS = HISTORY_SECONDS / 4;

    private static final int FORECAST_PERIOD_SECONDS = 10;

    /** A forecast lapses when the forecaster hangs, or trains for long. */
    private static final int MAX_AGE_SECONDS = 3 * FORECAST_PERIOD_SECONDS;

    private final PluginSet<Forecaster> forecasters;
    private final IntSupplier windowSeconds;
    private final ExecutorService thread;
    private final Trainer trainer;
    private final Runnable watcher = this::startOver;

    private final List<Load> history = new ArrayList<>();
    private long second;
    private Future<?> work = CompletableFuture.completedFuture(null);
    private volatile @Nullable Forecast latest;

    Forecasts(PluginSet<Forecaster> forecasters, IntSupplier windowSeconds) {
        this(
                forecasters,
                windowSeconds,
                Executors.newSingleThreadExecutor(Threads.named("forecasts")));
    }

    /** Takes over {@code thread}, which must run one task at a time. */
    Forecasts(
            PluginSet<Forecaster> forecasters, IntSupplier windowSeconds, ExecutorService thread) {
        this.forecasters = forecasters;
        this.windowSeconds = windowSeconds;
        this.thread = thread;
        this.trainer = new Trainer(forecasters);
        forecasters.watch(watcher);
    }

    /** Takes the load of the second that has just ended. */
    synchronized void add(Load load) {
        history.add(load);
        if (history.size() > HISTORY_SECONDS) {
            history.remove(0);
        }
        second++;
        if (second % FORECAST_PERIOD_SECONDS == 0 && work.isDone()) {
            startForecast();
        }
    }

    synchronized Outlook outlook() {
        if (history.isEmpty()) {
            return Outlook.IDLE;
        }
        int size = history.size();
        RecentLoad recent =
                new RecentLoad(history.subList(Math.max(0, size - RecentLoad.SAMPLES), size));
        Forecast forecast = latest;
        return forecast != null
                        && second - forecast.second() <= MAX_AGE_SECONDS
                        && recent.agreesWith(forecast.expected())
                ? new Outlook(recent.now(), forecast.expected(), forecast.forecaster())
                : new Outlook(recent.now(), recent.lasting(), null);
    }

    /** What {@code status} should say of faulty forecasters. */
    List<String> notices() {
        return trainer.notices();
    }

    @Override
    public synchronized void close() {
        forecasters.unwatch(watcher);
        if (!thread.isShutdown()) {
            work.cancel(true);
            thread.execute(trainer::discardModels);
            thread.shutdown();
        }
    }

    /** A forecaster came or went, so the work under way may be for the wrong one. */
    private synchronized void startOver() {
        work.cancel(true);
        latest = null;
        startForecast();
    }

    private void startForecast() {
        if (!thread.isShutdown()) {
            List<Load> samples = List.copyOf(history);
            long taken = second;
            work = thread.submit(() -> forecast(samples, taken));
        }
    }

    private void forecast(List<Load> samples, long taken) {
        int horizon = Math.max(1, Math.min(MAX_HORIZON_SECONDS, windowSeconds.getAsInt()));
        latest = trainer.forecast(samples, taken, horizon).orElse(null);
    }
}
