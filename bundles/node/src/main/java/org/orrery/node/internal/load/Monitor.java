package org.orrery.node.internal.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.estimate.Forecaster;
import org.orrery.api.model.Load;
import org.orrery.api.model.Outlook;
import org.orrery.node.internal.attempt.AttemptRunner;
import org.orrery.node.internal.guard.PluginSet;
import org.orrery.node.internal.guard.Threads;
import org.orrery.node.internal.home.DiskGauge;
import org.orrery.node.internal.machine.Kernel;
import org.orrery.node.internal.machine.LoadGauge;
import org.orrery.node.internal.machine.Reserves;
import org.orrery.node.internal.transfer.LinkWatch;
import org.orrery.protocol.model.Vitals;

/** Takes the node's vitals each second. */
public final class Monitor implements AutoCloseable {
    private static final Duration PERIOD = Duration.ofSeconds(1);

    /** While the node dozes, one reading stands for this many periods. */
    private static final int DOZING_PERIODS = 4;

    /** Free space is told in whole mebibytes. */
    private static final long SPACE_MASK = -1L << 20;

    private final Reserves reserves = new Reserves(Kernel.LOCAL);
    private final Retrospect retrospect = new Retrospect();
    private final Path attempts;
    private final DiskGauge disk;
    private final AttemptRunner runner;
    private final LinkWatch links;
    private final Forecasts forecasts;
    private final IntSupplier windowSeconds;
    private final BooleanSupplier isDozing;
    private final Consumer<Vitals> readings;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(Threads.named("monitor"));
    private @Nullable LoadGauge gauge;
    private int periodsUnread;
    private volatile @Nullable String trouble;

    /** Starts at once. */
    @SuppressWarnings("FutureReturnValueIgnored") // It runs until its thread is shut down.
    public Monitor(
            Path attempts,
            DiskGauge disk,
            AttemptRunner runner,
            LinkWatch links,
            PluginSet<Forecaster> forecasters,
            IntSupplier windowSeconds,
            BooleanSupplier isDozing,
            Consumer<Vitals> readings) {
        this.isDozing = isDozing;
        this.attempts = attempts;
        this.disk = disk;
        this.runner = runner;
        this.links = links;
        this.forecasts = new Forecasts(forecasters, windowSeconds);
        this.windowSeconds = windowSeconds;
        this.readings = readings;
        thread.scheduleWithFixedDelay(this::tick, 0, PERIOD.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** What an operator should know of the monitor and of its estimators. */
    public List<String> notices() {
        return Stream.of(
                        Stream.ofNullable(trouble),
                        forecasts.notices().stream(),
                        links.notices().stream())
                .flatMap(each -> each)
                .toList();
    }

    @Override
    public void close() {
        thread.shutdownNow();
        forecasts.close();
        links.close();
    }

    private void tick() {
        if (++periodsUnread < DOZING_PERIODS && isDozing.getAsBoolean()) {
            return;
        }
        int periods = periodsUnread;
        periodsUnread = 0;
        try {
            if (gauge == null) {
                gauge =
                        new LoadGauge(
                                Kernel.LOCAL,
                                Files.createDirectories(attempts).toRealPath(),
                                System.nanoTime());
            } else {
                readings.accept(vitals(gauge.read(runner.isBusy(), System.nanoTime()), periods));
            }
            trouble = null;
        } catch (IOException | RuntimeException e) {
            trouble = "its load cannot be measured: " + e.getMessage();
        }
    }

    private Vitals vitals(LoadGauge.Reading reading, int periods) throws IOException {
        IntStream.range(0, periods).forEach(period -> forecasts.add(reading.load()));
        Outlook outlook = forecasts.outlook();
        Load expected = outlook.expected().rounded();
        Vitals.Hindsight hindsight = null;
        for (int period = 0; period < periods; period++) {
            hindsight = retrospect.add(reading.load(), expected, windowSeconds.getAsInt());
        }
        OptionalDouble battery = reserves.battery();
        return new Vitals(
                reading.cores(),
                new Outlook(outlook.now().rounded(), expected, outlook.forecaster()),
                hindsight,
                reserves.freeMemoryBytes() & SPACE_MASK,
                Math.max(0, disk.roomBytes()) & SPACE_MASK,
                battery.isPresent() ? battery.getAsDouble() : null,
                runner.paces(),
                links.measures());
    }
}
