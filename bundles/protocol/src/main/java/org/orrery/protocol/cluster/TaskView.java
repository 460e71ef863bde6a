package org.orrery.protocol.cluster;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.api.model.Estimate;
import org.orrery.api.transport.Peer;
import org.orrery.protocol.model.Haul;
import org.orrery.protocol.model.Outcome;

/**
 * One task of a job.
 *
 * @param inputs the tasks that it reads
 * @param node where it ran last, runs or is queued
 * @param planned its place in the plan in force while it waits, and then in the one that it started
 *     by. Null if an earlier mapper started it, or no plan has had it
 * @param attempts how many have started
 * @param reason why it waits, failed or was skipped, or may outlive its cancellation
 * @param without the predecessors that it went on without
 * @param notes what else a user should know: who was outvoted, and which modes cannot be filled
 * @param history its latest attempts, oldest first
 */
public record TaskView(
        String id,
        State state,
        List<String> inputs,
        @Nullable String node,
        @Nullable Planned planned,
        int attempts,
        @Nullable String reason,
        List<String> without,
        List<String> notes,
        List<AttemptView> history) {
    public TaskView {
        inputs = List.copyOf(inputs);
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

    /** The attempt whose output is the task's, or else the latest. */
    public Optional<AttemptView> counting() {
        return history.stream().filter(AttemptView::accepted).findAny().or(this::latest);
    }

    /** The last attempt to have started. */
    public Optional<AttemptView> latest() {
        return history.stream().reduce((earlier, later) -> later);
    }

    /** Where and when a plan has a task, in seconds from the job's acceptance. */
    public record Planned(List<String> nodes, double startSeconds, double finishSeconds) {
        public Planned {
            nodes = List.copyOf(nodes);
        }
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
     * @param annex the one of that node's that it went to, if any
     * @param mode as in {@code ORRERY_MODE}, or null if the task states no modes
     * @param members all its nodes, in rank order
     * @param resumed whether it started from a checkpoint
     * @param grounds why it was given to that node
     * @param hauls what was fetched for it from other nodes
     * @param startSeconds from the job's acceptance, with its wait in a queue
     * @param queuedSeconds that wait
     * @param seconds how long it has run; if it was lost with its node, until that was found out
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
            @Nullable String annex,
            @Nullable String mode,
            List<Peer> members,
            boolean resumed,
            String grounds,
            List<Haul> hauls,
            double startSeconds,
            double queuedSeconds,
            double seconds,
            @Nullable Estimate estimate,
            @Nullable Double remainingSeconds,
            @Nullable Outcome outcome,
            boolean accepted,
            boolean outvoted) {
        public AttemptView {
            members = List.copyOf(members);
            hauls = List.copyOf(hauls);
        }

        /** Where it ran as a plan would say that, in rank order. */
        public List<String> nodes() {
            return annex != null ? List.of(annex) : members.stream().map(Peer::node).toList();
        }
    }
}
