package org.orrery.commands.internal.job;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.protocol.cluster.Glance;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;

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
        void see(Glance job) throws IOException, InterruptedException;
    }

    private Watch() {}

    /** Returns the job once it has ended and none of its processes is left. */
    static JobView untilOver(ClusterClient cluster, String id, Observer observer)
            throws IOException, InterruptedException {
        while (true) {
            long began = System.nanoTime();
            Glance glance = cluster.glance(id);
            long took = System.nanoTime() - began;
            observer.see(glance);
            if (glance.job().state().hasEnded()
                    && !glance.counts().containsKey(TaskView.State.STOPPING)) {
                return glance.job();
            }
            long pause = Math.max(PAUSE_FACTOR * took, leisureNanos(glance));
            TimeUnit.NANOSECONDS.sleep(
                    Math.max(LEAST_PAUSE_NANOS, Math.min(LONGEST_PAUSE_NANOS, pause)));
        }
    }

    /** A large job is looked at less often while, by its pace so far, its end is far off. */
    private static long leisureNanos(Glance glance) {
        int finished = glance.total() - glance.unfinished();
        double secondsLeft = glance.job().seconds() * glance.unfinished() / Math.max(1, finished);
        return glance.isWhole() ? 0 : (long) (Math.min(1, secondsLeft / 4) * 1e9);
    }

    /** Cancels a job, and returns it once its processes are gone. */
    static JobView cancel(ClusterClient cluster, String id)
            throws IOException, InterruptedException {
        cluster.cancel(id);
        return untilOver(cluster, id, job -> {});
    }
}
