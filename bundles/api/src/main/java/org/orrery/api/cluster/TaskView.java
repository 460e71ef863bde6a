package org.orrery.api.cluster;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.Outcome;
import org.orrery.api.transport.Peer;

/**
 * One task of a job.
 *
 * @param node where it ran last, runs or is queued
 * @param attempts how many have started
 * @param reason why it waits, failed or was skipped, or may outlive its cancellation
 * @param without the predecessors that it went on without
 * @param history its latest attempts, oldest first
 */
public record TaskView(
        String id,
        State state,
        @Nullable String node,
        int attempts,
        @Nullable String reason,
        List<String> without,
        List<AttemptView> history) {

    /** Where a task stands. */
    public enum State {
        WAITING,
        RUNNING,
        /** It has been cancelled, and its processes are not gone yet. */
        STOPPING,
        DONE,
        FAILED,
        /** It depends on a task that failed, or nothing waits for it any more. */
        SKIPPED,
        CANCELLED
    }

    /**
     * One attempt.
     *
     * @param number as in {@code ORRERY_ATTEMPT}
     * @param assignment names its logs on its node
     * @param grounds why it was given to that node
     * @param estimate what was expected at its start, or null if an earlier mapper started it
     * @param remainingSeconds what is expected now, while it runs
     * @param outcome null while it runs
     * @param accepted whether its output is the task's
     */
    public record AttemptView(
            int number,
            String assignment,
            Peer where,
            String grounds,
            double seconds,
            @Nullable Estimate estimate,
            @Nullable Double remainingSeconds,
            @Nullable Outcome outcome,
            boolean accepted) {}
}
