package org.orrery.adapter.process.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Waits for one attempt's program to end, clears up after it, and tells a listener.
 *
 * @param beingStopped whether a call to {@code stop} is at work, whose grace must not be cut short
 */
record Watch(
        Handle handle,
        Supervisor supervisor,
        Duration leftoverGrace,
        BooleanSupplier beingStopped,
        Adapter.Listener listener)
        implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(Watch.class);

    /** How often to look for a status, in case leftovers hold a log and so the supervisor. */
    private static final Duration POLL_PERIOD = Duration.ofMillis(100);

    /** Time for what ends by itself just after the program, such as a {@code tee} of its output. */
    private static final Duration SETTLE = Duration.ofMillis(100);

    private static final Duration RETRY_PERIOD = Duration.ofSeconds(5);

    @Override
    public void run() {
        try {
            listener.ended(persist());
        } catch (InterruptedException deactivated) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LOG.error("The end of {} could not be reported", handle.folder(), e);
        }
    }

    /** The slot must stay taken for as long as anything may be running, so this never gives up. */
    private OptionalInt persist() throws InterruptedException {
        while (true) {
            try {
                return awaitEnd();
            } catch (IOException e) {
                LOG.warn("Still waiting for the end of {}: {}", handle.folder(), e.getMessage());
                Thread.sleep(RETRY_PERIOD.toMillis());
            }
        }
    }

    private OptionalInt awaitEnd() throws IOException, InterruptedException {
        Meter meter = new Meter(System.nanoTime());
        Optional<StatusFile.Ending> prompt = supervisor.seeThrough(handle);
        StatusFile.Ending ending = prompt.isPresent() ? prompt.get() : follow(meter);
        meter.total(ending.cpuSeconds());
        listener.used(meter.usage());
        return ending.exitStatus();
    }

    private StatusFile.Ending follow(Meter meter) throws IOException, InterruptedException {
        StatusFile status = StatusFile.of(handle);
        try (Relief relief = supervisor.callRelief()) {
            do {
                if (meter.isDue(System.nanoTime())) {
                    look(meter);
                }
                relief.age();
            } while (!supervisor.awaitEnd(POLL_PERIOD) && !status.exists());
        }
        if (beingStopped.getAsBoolean() || anythingIsLeft()) {
            do {
                Thread.sleep(SETTLE.toMillis());
            } while (beingStopped.getAsBoolean());
            Sweep.run(supervisor.mark(), leftoverGrace);
        }
        return status.read();
    }

    private void look(Meter meter) {
        try {
            List<Meter.Appetite> processes = new ArrayList<>();
            for (Sighting process : supervisor.census().carrying(supervisor.mark().program())) {
                Proc.appetite(process.pid()).ifPresent(processes::add);
            }
            meter.add(processes, Runtime.getRuntime().availableProcessors(), System.nanoTime());
            listener.used(meter.usage());
        } catch (IOException e) {
            LOG.debug("A look at {} is missed: {}", handle.folder(), e.getMessage());
        }
    }

    private boolean anythingIsLeft() throws IOException, InterruptedException {
        Census census = supervisor.census();
        Mark mark = supervisor.mark();
        return !supervisor.awaitEnd(Duration.ZERO)
                || !census.carrying(mark.program()).isEmpty()
                || !census.carrying(mark.supervisor()).isEmpty();
    }
}
