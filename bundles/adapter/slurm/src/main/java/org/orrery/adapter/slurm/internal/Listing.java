package org.orrery.adapter.slurm.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one call of {@code squeue} has shown.
 *
 * @param begunAtNanos all that Slurm had done by then is in it
 * @param trouble why the call failed, if it did
 */
record Listing(long begunAtNanos, List<SlurmJob> jobs, @Nullable String trouble) {
    /**
     * Of the jobs of a name, which has several if Slurm took a request very late, that which
     * counts: one that runs, else one that waits, else one that went wrong.
     */
    Optional<SlurmJob> find(String name) {
        return jobs.stream()
                .filter(job -> job.name().equals(name))
                .min(
                        Comparator.comparing(SlurmJob::isOver)
                                .thenComparing(SlurmJob::isPending)
                                .thenComparing(job -> job.state().equals("COMPLETED"))
                                .thenComparingLong(SlurmJob::id));
    }
}
