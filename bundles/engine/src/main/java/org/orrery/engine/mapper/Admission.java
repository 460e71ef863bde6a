package org.orrery.engine.mapper;

import java.util.Optional;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Task;

/** What a job must be for a cluster to take it. */
public final class Admission {
    /** An assignment names each of its inputs, and has to fit in one message beside others. */
    static final int MAX_INPUTS = 50_000;

    // What a job costs the mapper's node at its end, when it is dearest: its definition, the
    // ledger, two histories and the archive, if each task makes an output of its own.
    private static final long BYTES_PER_TASK = 2_000;
    private static final long BYTES_PER_INPUT = 150;

    private Admission() {}

    /** How much of the mapper's heap a job needs until it ends. */
    public static long heapBytes(Job job) {
        return job.tasks().stream()
                .mapToLong(task -> BYTES_PER_TASK + BYTES_PER_INPUT * task.inputs().size())
                .sum();
    }

    /** The same of a job of which only the number of tasks is at hand. */
    public static long leastHeapBytes(int tasks) {
        return BYTES_PER_TASK * tasks;
    }

    /** Why no cluster could run {@code job}; empty if it may be submitted. */
    public static Optional<String> refusal(Job job) {
        if (job.tasks().isEmpty()) {
            return Optional.of("the job has no tasks");
        }
        return job.tasks().stream()
                .flatMap(
                        task ->
                                refusal(job, task)
                                        .map(cause -> "task " + task.id() + " " + cause)
                                        .stream())
                .findFirst();
    }

    private static Optional<String> refusal(Job job, Task task) {
        if (task.inputs().size() > MAX_INPUTS) {
            return Optional.of("has more than " + MAX_INPUTS + " inputs; gather them in stages");
        }
        for (Mode mode : task.modes()) {
            if (mode.fpgas() > 0
                    && (mode.bitstream() == null || !mode.files().contains(mode.bitstream()))) {
                return Optional.of("has a mode with an FPGA, and no bitstream for it");
            }
            if (mode.command().isEmpty()) {
                return Optional.of("has nothing to run");
            }
            if (mode.demand().slots() < 1
                    || mode.demand().memoryBytes() < 0
                    || mode.demand().devices().values().stream().anyMatch(count -> count < 0)) {
                return Optional.of(
                        "must take at least one slot, and no less than none of all else");
            }
            if (!job.files().keySet().containsAll(mode.files())) {
                return Optional.of("names a file that was not shipped with the job");
            }
        }
        return Optional.empty();
    }
}
