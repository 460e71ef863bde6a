package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;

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
    final List<TaskRun> successors = new ArrayList<>(0);
    final Patience patience;

    /**
     * All that any mapper has heard of, in the order in which this one did. A gang's count as one.
     */
    final List<Attempt> attempts = new ArrayList<>(1);

    /**
     * One; or one for each replica; or a second while it races an overrun or is weighed against one
     * from elsewhere.
     */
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

    /** How its vote goes on, if it is replicated. */
    Vote.Course course = Vote.Course.NOT_BEGUN;

    /** The nodes that have lately held up a gang of its. */
    Set<String> laggards = Set.of();

    /**
     * What this mapper has to say of the last assignment that it issued, and so of those before.
     */
    @Nullable Forethought forethought;

    /** Its place in the plan in force while it waits, and then in the one that it started by. */
    TaskView.@Nullable Planned planned;

    private Verdict verdict = Verdict.OPEN;

    TaskRun(JobRun job, int index, Task task) {
        this.job = job;
        this.index = index;
        this.id = new TaskId(job.id, task.id());
        this.task = task;
        this.predecessors = List.copyOf(task.predecessors().stream().map(job::task).toList());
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

    /** The lease that waits in an annex's queue, if the task runs nowhere else meanwhile. */
    Optional<Lease> inQueue() {
        return leases.stream().allMatch(lease -> !lease.hasStarted() || lease.isQueued())
                ? leases.stream().filter(Lease::isQueued).findFirst()
                : Optional.empty();
    }

    /** Whether a plan should have a place for it. */
    boolean isWaiting() {
        return isOpen()
                && job.lacking == null
                && (needsRival || !isRunning() || (course.poll() != null && course.runs() > 0));
    }

    /** Whether the mapper has accepted all that it reads. */
    boolean hasAllInputs() {
        return predecessors.stream().allMatch(each -> each.isDone() || without.contains(each));
    }

    /** What an attempt would read now, of a task that {@link #hasAllInputs}. */
    List<Digest> inputs() {
        return predecessors.stream()
                .map(each -> without.contains(each) ? Digest.NONE : each.output().digest())
                .toList();
    }

    boolean isResult() {
        return task.keep() || successors.isEmpty();
    }

    /** Its first lease that has not started, if it has one. */
    Optional<Lease> queued() {
        return leases.stream().filter(lease -> !lease.hasStarted()).findFirst();
    }

    Optional<Lease> lease(String assignment) {
        return leases.stream().filter(lease -> lease.id.equals(assignment)).findFirst();
    }

    Optional<Attempt> attempt(String assignment) {
        return attempts.stream().filter(each -> each.assignment().equals(assignment)).findFirst();
    }

    Optional<Forethought> forethought(String assignment) {
        return Stream.iterate(forethought, Objects::nonNull, later -> later.earlier)
                .filter(each -> each.assignment.equals(assignment))
                .findFirst();
    }

    Gang gang(String assignment) {
        return requireNonNull(job.gangs.get(assignment));
    }

    /** What each node made of one of its attempts, as far as they have told. */
    Collection<Attempt> parts(Attempt attempt) {
        return attempt.isOfGang() ? gang(attempt.assignment()).parts() : List.of(attempt);
    }

    /**
     * Takes in a node's attempt, and returns the task's, which for a gang stands for all the
     * members'.
     */
    Attempt remember(Attempt told) {
        if (!told.isOfGang()) {
            return put(told);
        }
        job.gangs.computeIfAbsent(told.assignment(), assignment -> new Gang(told)).remember(told);
        return recount(told.assignment());
    }

    /** Whether one of its assignments is known to have no part for a node. */
    boolean excludes(String assignment, String node) {
        return leases.stream()
                        .anyMatch(lease -> lease.id.equals(assignment) && !lease.involves(node))
                || attempt(assignment)
                        .filter(
                                known ->
                                        known.members().stream()
                                                .noneMatch(member -> member.host().equals(node)))
                        .isPresent();
    }

    /** Brings the attempt of a gang up to date, and returns it. */
    Attempt recount(String assignment) {
        return put(gang(assignment).whole(job.rulings.get(assignment)));
    }

    private Attempt put(Attempt attempt) {
        for (int at = attempts.size() - 1; at >= 0; at--) {
            if (attempts.get(at).assignment().equals(attempt.assignment())) {
                attempts.set(at, attempt);
                return attempt;
            }
        }
        attempts.add(attempt);
        return attempt;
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
