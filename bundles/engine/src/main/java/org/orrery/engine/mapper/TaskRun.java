package org.orrery.engine.mapper;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.orrery.api.cluster.TaskView.AttemptView;
import org.orrery.api.message.MapVersion;
import org.orrery.api.message.Report;
import org.orrery.api.model.Content;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;

/** The mapper's record of one task. */
final class TaskRun {
    /** Attempts remembered of one task, however many retries it has. */
    private static final int MAX_HISTORY = 16;

    enum Verdict {
        OPEN,
        DONE,
        FAILED,
        SKIPPED,
        CANCELLED
    }

    final JobRun job;
    final TaskId id;
    final Task task;
    final List<TaskRun> predecessors;
    final List<TaskRun> successors = new ArrayList<>();

    /** The nodes known to have {@link #output}. */
    final Set<String> holders = new TreeSet<>();

    /** The accepted output. An open task has one only while it is made again after a loss. */
    @Nullable Content output;

    @Nullable Lease lease;

    /** Failures of its own, which are all that use up its retries. */
    int failures;

    /** For a skipped task, the one whose failure is to blame. */
    @Nullable TaskRun skippedFor;

    /** For a cancelled task, the assignment that it had. */
    @Nullable Cancellation cancelled;

    private final Deque<AttemptView> history = new ArrayDeque<>(1);
    private Verdict verdict = Verdict.OPEN;

    TaskRun(JobRun job, Task task, List<TaskRun> predecessors) {
        this.job = job;
        this.id = new TaskId(job.id, task.id());
        this.task = task;
        this.predecessors = predecessors;
    }

    Verdict verdict() {
        return verdict;
    }

    void judge(Verdict next) {
        job.recount(verdict, next);
        verdict = next;
    }

    boolean isOpen() {
        return verdict == Verdict.OPEN;
    }

    boolean isDone() {
        return verdict == Verdict.DONE;
    }

    boolean isRunning() {
        return lease != null && lease.hasStarted();
    }

    boolean isWaiting() {
        return isOpen() && !isRunning();
    }

    boolean isResult() {
        return task.keep() || successors.isEmpty();
    }

    int attempts() {
        return history.isEmpty() ? 0 : history.getLast().number();
    }

    List<AttemptView> history() {
        return List.copyOf(history);
    }

    /** Adds an attempt to the history, or brings the last one up to date. */
    void remember(AttemptView attempt) {
        if (attempt.number() == attempts()) {
            history.removeLast();
        } else if (history.size() == MAX_HISTORY) {
            history.removeFirst();
        }
        history.addLast(attempt);
    }

    /** All tasks that depend on this one, directly or not. */
    Set<TaskRun> descendants() {
        Set<TaskRun> found = new LinkedHashSet<>();
        Deque<TaskRun> next = new ArrayDeque<>(successors);
        while (!next.isEmpty()) {
            TaskRun descendant = next.remove();
            if (found.add(descendant)) {
                next.addAll(descendant.successors);
            }
        }
        return found;
    }

    /** An assignment that was cancelled, and the first map without it. */
    record Cancellation(Lease lease, MapVersion absentFrom) {
        /** Until its node has seen that map, it may even start. */
        boolean mayRun(Report report) {
            return !report.hasSeen(absentFrom)
                    || report.attempts().stream()
                            .anyMatch(
                                    each ->
                                            each.assignment().equals(lease.id)
                                                    && each.outcome() == null);
        }
    }
}
