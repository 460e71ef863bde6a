package org.orrery.adapter.process.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.Handle;
import org.orrery.api.host.Platform;
import org.orrery.api.model.Usage;

public class MeterTest {
    @Rule public final Attempts attempts = new Attempts();

    private final Meter meter = new Meter(0);
    private final Map<Long, double[]> threads = new TreeMap<>();
    private long nowNanos;

    /** Some threads want a core for a second, and each gets a share of one. */
    private void pass(int wanting, double share) {
        for (long id = 0; id < wanting; id++) {
            double[] times = threads.computeIfAbsent(id, key -> new double[2]);
            times[0] += share;
            times[1] += 1 - share;
        }
        List<Meter.ThreadTimes> seen =
                threads.entrySet().stream()
                        .map(
                                each ->
                                        new Meter.ThreadTimes(
                                                each.getKey(),
                                                each.getKey() < wanting,
                                                each.getValue()[0],
                                                each.getValue()[1]))
                        .toList();
        nowNanos += 1_000_000_000;
        meter.add(List.of(new Meter.Appetite(0, 0, 0, seen)), 2, nowNanos);
    }

    @Test
    public void waitingForACoreIsLostAndSleepIsNot() {
        pass(1, 0.25);
        pass(0, 0);
        pass(1, 0.25);

        assertThat(meter.usage()).isEqualTo(new Usage(0.5, 1, 0.5, 1.5, 0));
    }

    @Test
    public void threadsThatWaitOnlyForEachOtherLoseNothing() {
        pass(1, 1);
        pass(4, 0.5);

        assertThat(meter.usage()).isEqualTo(new Usage(3, 2.5, 2, 0, 0));
    }

    @Test
    public void threadsThatWereNeverSeenWaitedAsTheOthersDid() {
        pass(4, 0.25);
        meter.total(10);

        assertThat(meter.usage()).isEqualTo(new Usage(10, 4, 5, 5, 0));
    }

    @Test
    public void aRealProgramsCpuTimeAndMemoryAreTold() throws Exception {
        Handle handle =
                attempts.sh(
                        "("
                                + Attempts.BURN
                                + ")\nheld=$(head -c 20000000 /dev/zero | tr '\\0' x)\n"
                                + Attempts.HOLD);
        AtomicReference<Usage> latest = new AtomicReference<>(Usage.NONE);
        CompletableFuture<Usage> last = new CompletableFuture<>();
        attempts.adapter.attach(
                handle,
                new Adapter.Listener() {
                    @Override
                    public void used(Usage usage) {
                        latest.set(usage);
                    }

                    @Override
                    public void ended(OptionalInt exitStatus) {
                        last.complete(latest.get());
                    }
                });

        Attempts.eventually(() -> latest.get().peakMemoryBytes() >= 20_000_000);
        Attempts.release(handle);

        assertThat(Attempts.get(last).cpuSeconds()).isGreaterThan(0.9);
    }

    @Test
    public void theSupervisorsCountIsReadInEitherShellsForm() throws Exception {
        StatusFile status = new StatusFile(attempts.newFile().toPath());
        Files.writeString(
                status.path(),
                "3 " + Platform.boot() + " 1500\n0m0.000000s 0m0.250000s\n2m1.500s 0m 0.25s\n");

        assertThat(status.read()).isEqualTo(new StatusFile.Ending(OptionalInt.of(3), 120.5));
    }
}
