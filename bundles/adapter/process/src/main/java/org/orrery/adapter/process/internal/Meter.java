package org.orrery.adapter.process.internal;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.orrery.api.model.Usage;

/**
 * Follows what an attempt's processes take of the machine.
 *
 * <p>The kernel counts, for each thread, its time on a core and its time waiting for one. Together
 * with how many threads want a core at once, that tells how long the work would have taken alone,
 * however busy the machine is.
 */
final class Meter {
    private static final Duration SHORTEST_PERIOD = Duration.ofMillis(50);
    private static final Duration LONGEST_PERIOD = Duration.ofSeconds(1);

    /** Looks grow rarer as an attempt goes on, until they are this share of its age apart. */
    private static final int LOOKS_PER_AGE = 10;

    private final long startedAtNanos;
    private long lookedAtNanos;
    private Map<Long, ThreadTimes> living = Map.of();
    private double seenCpuSeconds;
    private double seenWaitSeconds;
    private double cpuSeconds;
    private long peakMemoryBytes;

    // Summed over the looks at which any thread wanted a core, each weighted by its period.
    private double busy;
    private double threadsWanting;
    private double coresWanted;

    Meter(long nowNanos) {
        startedAtNanos = nowNanos;
        lookedAtNanos = nowNanos;
    }

    boolean isDue(long nowNanos) {
        long period =
                Math.max(SHORTEST_PERIOD.toNanos(), (nowNanos - startedAtNanos) / LOOKS_PER_AGE);
        return nowNanos - lookedAtNanos >= Math.min(period, LONGEST_PERIOD.toNanos());
    }

    /** Takes in one look at all of the attempt's processes, on a machine with this many cores. */
    void add(List<Appetite> processes, int cores, long nowNanos) {
        Map<Long, ThreadTimes> seen = new HashMap<>();
        for (Appetite process : processes) {
            for (ThreadTimes thread : process.threads()) {
                ThreadTimes before = living.get(thread.id());
                seenCpuSeconds +=
                        Math.max(
                                0,
                                thread.cpuSeconds() - (before == null ? 0 : before.cpuSeconds()));
                seenWaitSeconds +=
                        Math.max(
                                0,
                                thread.waitSeconds() - (before == null ? 0 : before.waitSeconds()));
                seen.put(thread.id(), thread);
            }
            peakMemoryBytes = Math.max(peakMemoryBytes, process.peakMemoryBytes());
        }
        living = seen;
        peakMemoryBytes =
                Math.max(
                        peakMemoryBytes, processes.stream().mapToLong(Appetite::memoryBytes).sum());
        total(processes.stream().mapToDouble(Appetite::cpuSeconds).sum());
        long wanting = seen.values().stream().filter(ThreadTimes::wantsCore).count();
        if (wanting > 0) {
            double weight = (nowNanos - lookedAtNanos) / 1e9;
            busy += weight;
            threadsWanting += weight * wanting;
            coresWanted += weight * Math.min(wanting, cores);
        }
        lookedAtNanos = nowNanos;
    }

    /** Takes in a count of CPU time that includes threads which came and went between looks. */
    void total(double seconds) {
        cpuSeconds = Math.max(Math.max(cpuSeconds, seenCpuSeconds), seconds);
    }

    Usage usage() {
        double threads = busy > 0 ? threadsWanting / busy : 1;
        double busyAlone = cpuSeconds / (busy > 0 ? coresWanted / busy : 1);
        // Threads that were never seen are taken to have waited as those that were.
        double waitSeconds = seenCpuSeconds > 0 ? seenWaitSeconds * cpuSeconds / seenCpuSeconds : 0;
        double busyInFact = (cpuSeconds + waitSeconds) / threads;
        return new Usage(
                cpuSeconds,
                threads,
                busyAlone,
                Math.max(0, busyInFact - busyAlone),
                peakMemoryBytes);
    }

    /**
     * What one process has taken.
     *
     * @param cpuSeconds with that of the children that it has waited for
     */
    record Appetite(
            double cpuSeconds, long memoryBytes, long peakMemoryBytes, List<ThreadTimes> threads) {}

    /** One thread, since it began. */
    record ThreadTimes(long id, boolean wantsCore, double cpuSeconds, double waitSeconds) {}
}
