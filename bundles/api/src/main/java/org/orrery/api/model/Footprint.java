package org.orrery.api.model;

/**
 * What one run of a task takes of a node that has nothing else to do.
 *
 * @param inputBytes its inputs and shipped files together
 * @param seconds from the laying out of its folder to the storing of its output
 * @param busySeconds the part of that in which any of its threads wants a core
 * @param cpuSeconds summed over its threads
 * @param threads how many want a core, on average, while any does
 */
public record Footprint(
        long inputBytes,
        double seconds,
        double busySeconds,
        double cpuSeconds,
        double threads,
        long peakMemoryBytes,
        long outputBytes) {
    public Footprint {
        // One profile that made no sense would spoil every plan for its task.
        double least = Math.min(Math.min(seconds, busySeconds), Math.min(cpuSeconds, threads - 1));
        if (!(least >= 0)
                || !Double.isFinite(seconds + cpuSeconds + threads)
                || Math.min(inputBytes, Math.min(peakMemoryBytes, outputBytes)) < 0) {
            throw new IllegalArgumentException(
                    "a footprint needs a thread, and no figure of it may be negative");
        }
        busySeconds = Math.min(busySeconds, seconds);
    }

    /** The share of its time in which it wants a core. */
    public double busyShare() {
        return seconds > 0 ? busySeconds / seconds : 0;
    }
}
