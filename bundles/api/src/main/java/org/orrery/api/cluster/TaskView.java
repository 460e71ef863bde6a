package org.orrery.api.cluster;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Outcome;
import org.orrery.api.transport.Peer;

/**
 * One task of a job.
 *
 * @param node where it ran last, runs or is queued
 * @param attempts how many have started
 * @param reason why it waits, failed or was skipped, or may outlive its cancellation
 * @param history its latest attempts, oldest first
 */
public record TaskView(
        String id,
        State state,
        @Nullable String node,
        int attempts,
        @Nullable String reason,
        List<AttemptView> history) {

    /** Where a task stands. */
    public enum State {
        WAITING,
        RUNNING,
        /** It has been cancelled, and its processes are not gone yet. */
        STOPPING,
        DONE,
        FAILED,
        /** It depends on a task that failed. */
        SKIPPED,
        CANCELLED
    }

    /**
     * One attempt.
     *
     * @param number as in {@code ORRERY_ATTEMPT}
     * @param assignment names its logs on its node
     * @param outcome null while it runs
     */
    public record AttemptView(
            int number, String assignment, Peer where, double seconds, @Nullable Outcome outcome) {}
}
