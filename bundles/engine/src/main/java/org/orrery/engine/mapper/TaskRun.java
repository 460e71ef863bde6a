package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.orrery.api.history.Asset;
import org.orrery.api.history.Attempt;
import org.orrery.api.model.Node;
import org.orrery.api.model.Outcome;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.planning.Feasibility;

/**
 * The mapper's record of one task. All but its leases follows from the job's attempts and the
 * stock.
 */
final class TaskRun {
    final JobRun job;

    /** Its place among the job's tasks. */
    final int index;

    final TaskId id;
    final Task task;
    final List<TaskRun> predecessors;
    final List<TaskRun> successors = new ArrayList<>();
    final Patience patience;

    /** All that any mapper has heard of, in the order in which this one did. */
    final List<Attempt> attempts = new ArrayList<>(1);

    /** One, or a second while it races an overrun or is weighed against one from elsewhere. */
    final List<Lease> leases = new ArrayList<>(1);

    /**
     * The success that the lineage runs through. An open task has one only while its output is made
     * again.
     */
    @Nullable Attempt accepted;

    /** When this mapper first accepted one. */
    long acceptedAtNanos;

    /** The predecessors that its next attempt is to go without. */
    Set<TaskRun> without = Set.of();

    /** When it goes on without what is late, if nothing else holds it up. */
    @Nullable Long waitsUntilNanos;

    /** Null unless it has failed or is skipped. */
    @Nullable Doom doom;

    /** Whether it is to be planned again, though it runs. */
    boolean needsRival;

    private Verdict verdict = Verdict.OPEN;

    TaskRun(JobRun job, int index, Task task) {
        this.job = job;
        this.index = index;
        this.id = new TaskId(job.id, task.id());
        this.task = task;
        this.predecessors = task.predecessors().stream().map(job::task).toList();
        this.patience = Patience.of(task, job::task);
    }

    Verdict verdict() {
        return verdict;
    }

    void judge(Verdict next) {
        job.recount(verdict, next);
        verdict = next;
    }

    void accept(@Nullable Attempt attempt, long nowNanos) {
        if (accepted == null) {
            acceptedAtNanos = nowNanos;
        }
        accepted = attempt;
    }

    boolean isOpen() {
        return verdict == Verdict.OPEN;
    }

    boolean isDone() {
        return verdict == Verdict.DONE;
    }

    boolean isRunning() {
        return !leases.isEmpty() && leases.stream().anyMatch(Lease::hasStarted);
    }

    /** Whether a plan should have a place for it. */
    boolean isWaiting() {
        return isOpen() && job.lacking == null && (needsRival || !isRunning());
    }

    boolean isResult() {
        return task.keep() || successors.isEmpty();
    }

    /** Its lease that has not started, if it has one. */
    Optional<Lease> queued() {
        return leases.stream().filter(lease -> !lease.hasStarted()).findFirst();
    }

    Optional<Lease> lease(String assignment) {
        return leases.stream().filter(lease -> lease.id.equals(assignment)).findFirst();
    }

    /** The nodes whose disks filled up under it in this round, as long as another can take it. */
    Set<String> avoided(Membership membership) {
        if (attempts.isEmpty()) {
            return Set.of();
        }
        Set<String> filled =
                attempts.stream()
                        .filter(
                                each ->
                                        each.round() == job.record.round()
                                                && each.outcome() != null
                                                && each.outcome().blame() == Outcome.Blame.DISK)
                        .map(Attempt::node)
                        .collect(Collectors.toSet());
        List<Node> others =
                membership.nodes().stream().filter(node -> !filled.contains(node.id())).toList();
        return Feasibility.whyNowhere(task, others).isEmpty() ? filled : Set.of();
    }

    /** Adds an attempt, or brings one up to date. */
    void remember(Attempt attempt) {
        for (int at = attempts.size() - 1; at >= 0; at--) {
            if (attempts.get(at).assignment().equals(attempt.assignment())) {
                attempts.set(at, attempt);
                return;
            }
        }
        attempts.add(attempt);
    }

    /** What an attempt of it that succeeded has made. */
    Asset outputOf(Attempt success) {
        return Asset.output(job.id, requireNonNull(success.output()).digest());
    }

    /** The accepted output of a task that has one. */
    Asset output() {
        return outputOf(requireNonNull(accepted));
    }

    /**
     * Why a task will never have an output.
     *
     * @param culprit the task itself, or one that it depends on
     * @param failure what went wrong with the culprit
     */
    record Doom(TaskRun culprit, String failure) {}
}
