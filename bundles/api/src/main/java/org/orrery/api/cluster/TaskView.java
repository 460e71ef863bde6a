package org.orrery.api.cluster;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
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
 * @param notes what else a user should know: who was outvoted, and which modes cannot be filled
 * @param history its latest attempts, oldest first
 */
public record TaskView(
        String id,
        State state,
        @Nullable String node,
        int attempts,
        @Nullable String reason,
        List<String> without,
        List<String> notes,
        List<AttemptView> history) {
    public TaskView {
        without = List.copyOf(without);
        notes = List.copyOf(notes);
        history = List.copyOf(history);
    }

    /**
     * Whether an attempt made the accepted output, as that attempt and the replicas that won a vote
     * did.
     */
    public boolean agrees(AttemptView attempt) {
        Content output = attempt.outcome() == null ? null : attempt.outcome().output();
        return output != null
                && history.stream()
                        .anyMatch(
                                other ->
                                        other.accepted()
                                                && output.equals(
                                                        requireNonNull(other.outcome()).output()));
    }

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
     * @param where its node; of a gang, that of rank 0 or of the member that it failed by
     * @param mode as in {@code ORRERY_MODE}, or null if the task states no modes
     * @param members all its nodes, in rank order
     * @param resumed whether it started from a checkpoint
     * @param grounds why it was given to that node
     * @param estimate what was expected at its start, or null if an earlier mapper started it
     * @param remainingSeconds what is expected now, while it runs
     * @param outcome null while it runs
     * @param accepted whether its output is the task's
     * @param outvoted whether it is a replica that the majority disagreed with
     */
    public record AttemptView(
            int number,
            String assignment,
            Peer where,
            @Nullable String mode,
            List<Peer> members,
            boolean resumed,
            String grounds,
            double seconds,
            @Nullable Estimate estimate,
            @Nullable Double remainingSeconds,
            @Nullable Outcome outcome,
            boolean accepted,
            boolean outvoted) {
        public AttemptView {
            members = List.copyOf(members);
        }
    }
}
