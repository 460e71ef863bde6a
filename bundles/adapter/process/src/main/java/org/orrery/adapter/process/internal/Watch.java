package org.orrery.adapter.process.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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
        Mark mark,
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
        StatusFile status = StatusFile.of(handle);

        Meter meter = new Meter(System.nanoTime());
        while (!supervisor.awaitEnd(POLL_PERIOD) && !status.exists()) {
            if (meter.isDue(System.nanoTime())) {
                look(meter);
            }
        }
        if (beingStopped.getAsBoolean() || anythingIsLeft()) {
            do {
                Thread.sleep(SETTLE.toMillis());
            } while (beingStopped.getAsBoolean());
            Sweep.run(mark, leftoverGrace);
        }
        StatusFile.Ending ending = status.read();
        meter.total(ending.cpuSeconds());
        listener.used(meter.usage());
        return ending.exitStatus();
    }

    private void look(Meter meter) {
        try {
            List<Meter.Appetite> processes = new ArrayList<>();
            for (Sighting process : Census.take(supervisor.lowestPid()).carrying(mark.program())) {
                Proc.appetite(process.pid()).ifPresent(processes::add);
            }
            meter.add(processes, Runtime.getRuntime().availableProcessors(), System.nanoTime());
            listener.used(meter.usage());
        } catch (IOException e) {
            LOG.debug("A look at {} is missed: {}", handle.folder(), e.getMessage());
        }
    }

    private boolean anythingIsLeft() throws IOException {
        Census census = Census.take(supervisor.lowestPid());
        return !census.carrying(mark.program()).isEmpty()
                || !census.carrying(mark.supervisor()).isEmpty();
    }
}
