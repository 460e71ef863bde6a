package org.orrery.api.model;

/**
 * What an attempt's processes have taken of their machine.
 *
 * @param cpuSeconds summed over their threads
 * @param threads how many want a core, on average, while any does
 * @param busySeconds for how long any would have wanted one, had they had the machine to themselves
 * @param lostSeconds how much longer than that they took, because others had the cores
 * @param peakMemoryBytes resident; 0 if they ended too soon to be looked at
 */
public record Usage(
        double cpuSeconds,
        double threads,
        double busySeconds,
        double lostSeconds,
        long peakMemoryBytes) {
    /**
     * All the time of an attempt of which nothing is known counts as waiting for something else.
     */
    public static final Usage NONE = new Usage(0, 1, 0, 0, 0);

    public Usage {
        cpuSeconds = Figures.measured("cpuSeconds", cpuSeconds);
        threads = Math.max(1, Figures.measured("threads", threads));
        busySeconds = Figures.measured("busySeconds", busySeconds);
        lostSeconds = Figures.measured("lostSeconds", lostSeconds);
        peakMemoryBytes = Math.max(0, peakMemoryBytes);
    }
}
