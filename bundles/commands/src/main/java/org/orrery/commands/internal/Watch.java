package org.orrery.commands.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.orrery.api.cluster.JobView;
import org.orrery.api.cluster.TaskView;
import org.orrery.commands.internal.client.ClusterClient;

/** Follows a job to its end. */
final class Watch {
    private static final long LEAST_PAUSE_NANOS = Duration.ofMillis(100).toNanos();

    /**
     * Pauses are this many times longer than a look takes, so that watching a big job hardly slows
     * it.
     */
    private static final int PAUSE_FACTOR = 8;

    private static final long LONGEST_PAUSE_NANOS = Duration.ofSeconds(3).toNanos();

    /** Is shown each look at the job. */
    interface Observer {
        void see(JobView job) throws IOException, InterruptedException;
    }

    private Watch() {}

    /** Returns the job once it has ended and none of its processes is left. */
    static JobView untilOver(ClusterClient cluster, String id, Observer observer)
            throws IOException, InterruptedException {
        while (true) {
            long began = System.nanoTime();
            JobView job = cluster.job(id);
            long took = System.nanoTime() - began;
            observer.see(job);
            if (job.state().hasEnded()
                    && job.tasks().stream()
                            .noneMatch(task -> task.state() == TaskView.State.STOPPING)) {
                return job;
            }
            TimeUnit.NANOSECONDS.sleep(
                    Math.max(
                            LEAST_PAUSE_NANOS, Math.min(LONGEST_PAUSE_NANOS, PAUSE_FACTOR * took)));
        }
    }

    /** Cancels a job, and returns it once its processes are gone. */
    static JobView cancel(ClusterClient cluster, String id)
            throws IOException, InterruptedException {
        cluster.cancel(id);
        return untilOver(cluster, id, job -> {});
    }
}
