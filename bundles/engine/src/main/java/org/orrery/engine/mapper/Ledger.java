package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.cluster.JobState;
import org.orrery.api.cluster.TaskView.AttemptView;
import org.orrery.api.message.MapVersion;
import org.orrery.api.message.Report;
import org.orrery.api.model.Attempt;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Input;
import org.orrery.api.model.Outcome;
import org.orrery.engine.mapper.TaskRun.Verdict;

/**
 * The jobs and their assignments, and what the nodes' reports mean for them.
 *
 * <p>It keeps each job to one lineage: an attempt counts, as a success or a failure, only once
 * every output that it read has been accepted, and accepting another output for a task reopens all
 * that descends from it.
 */
final class Ledger {
    /** Ended jobs that can still be asked about. Beyond that the oldest are forgotten. */
    static final int MAX_ENDED_JOBS = 1_000;

    /** The same for their tasks in all, though the latest job is kept whatever its size. */
    private static final int MAX_ENDED_TASKS = 20_000;

    private final Membership membership;
    private final ShippedFiles shippedFiles = new ShippedFiles();
    private final Map<String, JobRun> open = new LinkedHashMap<>();
    private final Map<String, JobRun> ended = new LinkedHashMap<>();
    private final Map<String, Lease> leases = new LinkedHashMap<>();
    private Changes changes = new Changes();
    private int endedTasks;

    Ledger(Membership membership) {
        this.membership = membership;
    }

    /** Oldest first. */
    Collection<JobRun> openJobs() {
        return open.values();
    }

    Collection<JobRun> endedJobs() {
        return ended.values();
    }

    Optional<JobRun> job(String id) {
        return Optional.ofNullable(open.getOrDefault(id, ended.get(id)));
    }

    Collection<Lease> leases() {
        return leases.values();
    }

    ShippedFiles shippedFiles() {
        return shippedFiles;
    }

    /** Those of the step under way. */
    Changes changes() {
        return changes;
    }

    void accept(JobRun job) {
        if (job(job.id).isEmpty()) {
            open.put(job.id, job);
            changes.disturb();
        }
    }

    /** Ends a job, whose assignments are in no map after {@code lastMap}. */
    void cancel(String id, MapVersion lastMap, long nowNanos) {
        JobRun job = open.get(id);
        if (job != null) {
            for (TaskRun task : job.tasks()) {
                if (task.isOpen()) {
                    task.cancelled =
                            task.lease == null
                                    ? null
                                    : new TaskRun.Cancellation(task.lease, lastMap.next());
                    withdraw(task, "cancelled");
                    task.judge(Verdict.CANCELLED);
                }
            }
            end(job, JobState.CANCELLED, nowNanos);
            changes.disturb();
        }
    }

    void issue(Lease lease) {
        lease.task.lease = lease;
        leases.put(lease.id, lease);
    }

    /** Takes away all of a node's assignments. That uses none of their tasks' retries. */
    void nodeGone(String node, String reason) {
        for (Lease lease : List.copyOf(leases.values())) {
            if (lease.node().equals(node)) {
                withdraw(lease.task, reason);
            }
        }
    }

    void record(Report report, long nowNanos) {
        for (Attempt attempt : report.attempts()) {
            Lease lease = leases.get(attempt.assignment());
            if (lease != null && lease.node().equals(report.node())) {
                note(lease, attempt, nowNanos);
                settle(lease.task);
            }
        }
        // A node that has seen a recall and has not started the assignment never will.
        for (Lease lease : List.copyOf(leases.values())) {
            if (lease.recalledIn != null
                    && lease.node().equals(report.node())
                    && report.hasSeen(lease.recalledIn)) {
                release(lease.task);
                changes.outdateMap();
            }
        }
    }

    /** Ends a step: reopens what was lost, ends the jobs that are over, and says what changed. */
    Changes conclude(long nowNanos) {
        for (JobRun job : List.copyOf(open.values())) {
            if (changes.isDisturbed()) {
                review(job);
            }
            if (job.count(Verdict.OPEN) == 0) {
                end(
                        job,
                        job.count(Verdict.FAILED) == 0 ? JobState.DONE : JobState.FAILED,
                        nowNanos);
            }
        }
        Changes concluded = changes;
        changes = new Changes();
        return concluded;
    }

    private void note(Lease lease, Attempt attempt, long nowNanos) {
        if (!lease.hasStarted()) {
            lease.task.job.begin();
            shippedFiles.arrived(lease);
        }
        lease.attempt = attempt;
        lease.heardAtNanos = nowNanos;
        lease.recalledIn = null;
        remember(lease, attempt.seconds(), attempt.outcome());
    }

    /**
     * Judges a task's ended attempt, and then its successors': nodes pass outputs on by themselves,
     * so the report of a reader can come before that of the maker.
     */
    private void settle(TaskRun first) {
        Deque<TaskRun> next = new ArrayDeque<>(List.of(first));
        while (!next.isEmpty()) {
            TaskRun task = next.remove();
            Lease lease = task.lease;
            Attempt attempt = lease == null ? null : lease.attempt;
            if (lease != null
                    && attempt != null
                    && attempt.outcome() != null
                    && task.predecessors.stream().allMatch(TaskRun::isDone)) {
                judge(task, lease.node(), attempt.read(), attempt.outcome());
                next.addAll(task.successors);
            }
        }
    }

    private void judge(TaskRun task, String node, List<Digest> read, Outcome outcome) {
        List<Digest> accepted =
                task.predecessors.stream()
                        .map(each -> requireNonNull(each.output).digest())
                        .toList();
        if (!read.equals(accepted)) {
            withdraw(task, "it read an output that has been replaced");
            changes.disturb();
            return;
        }
        release(task);
        for (Input input : task.task.inputs()) {
            if (input.file() == null && outcome.output() != null) {
                task.job.task(input.from()).holders.add(node);
            }
        }
        if (outcome.output() != null) {
            succeed(task, outcome.output(), node);
        } else {
            fail(task);
        }
    }

    private void succeed(TaskRun task, Content output, String node) {
        if (task.output != null && !task.output.equals(output)) {
            task.holders.clear();
            // Those still running are found out when they end, by what they read.
            task.descendants().stream()
                    .filter(each -> each.output != null)
                    .forEach(this::forgetOutput);
        }
        task.output = output;
        task.holders.add(node);
        task.judge(Verdict.DONE);
        changes.settle();
    }

    private void forgetOutput(TaskRun task) {
        task.output = null;
        task.holders.clear();
        if (task.isDone()) {
            task.judge(Verdict.OPEN);
        }
        changes.disturb();
    }

    private void fail(TaskRun task) {
        if (++task.failures <= task.task.retries()) {
            changes.disturb();
            return;
        }
        task.judge(Verdict.FAILED);
        task.descendants().stream().filter(TaskRun::isOpen).forEach(each -> skip(each, task));
        changes.settle();
    }

    private void review(JobRun job) {
        // Restoring an output lets parked attempts be judged, which can change what is needed.
        for (List<TaskRun> restored = reviewOutputs(job);
                !restored.isEmpty();
                restored = reviewOutputs(job)) {
            restored.forEach(task -> task.successors.forEach(this::settle));
        }
        job.tasks().stream().filter(TaskRun::isOpen).forEach(this::skipIfDoomed);
    }

    /**
     * Reopens a task whose output is needed and out of reach, and so on up the graph. Returns the
     * reopened tasks that are done again without having run, as a holder is back or nothing needs
     * them.
     */
    private List<TaskRun> reviewOutputs(JobRun job) {
        List<TaskRun> restored = new ArrayList<>();
        List<TaskRun> lastFirst = new ArrayList<>(job.tasks());
        Collections.reverse(lastFirst);
        for (TaskRun task : lastFirst) {
            boolean missing =
                    task.output != null
                            && membership.liveAmong(task.holders).isEmpty()
                            && (task.isResult()
                                    || task.successors.stream().anyMatch(TaskRun::isWaiting));
            if (task.isDone() && missing) {
                task.judge(Verdict.OPEN);
            } else if (task.isWaiting() && task.output != null && !missing) {

                release(task);
                task.judge(Verdict.DONE);
                restored.add(task);
            }
        }
        return restored;
    }

    /** A task that has been reopened may depend on one that has failed since. */
    private void skipIfDoomed(TaskRun task) {
        for (TaskRun predecessor : task.predecessors) {
            if (!predecessor.isOpen() && !predecessor.isDone()) {
                skip(task, Objects.requireNonNullElse(predecessor.skippedFor, predecessor));
                return;
            }
        }
    }

    private void skip(TaskRun task, TaskRun failed) {
        task.skippedFor = failed;
        withdraw(task, "a task that it depends on failed");
        task.judge(Verdict.SKIPPED);
    }

    /** Drops a task's assignment, if it has one, without counting its attempt for or against it. */
    private void withdraw(TaskRun task, String reason) {
        Lease lease = task.lease;
        if (lease != null && lease.attempt != null) {
            remember(lease, lease.attempt.seconds(), Outcome.failed(reason));
        }
        release(task);
    }

    private void release(TaskRun task) {
        if (task.lease != null) {
            leases.remove(task.lease.id);
            task.lease = null;
        }
    }

    private void remember(Lease lease, double seconds, @Nullable Outcome outcome) {
        lease.task.remember(
                new AttemptView(
                        lease.attemptNumber,
                        lease.id,
                        membership.peer(lease.node()),
                        seconds,
                        outcome));
    }

    private void end(JobRun job, JobState ending, long nowNanos) {
        job.end(ending, nowNanos);
        open.remove(job.id);
        ended.put(job.id, job);
        endedTasks += job.tasks().size();
        Iterator<JobRun> oldest = ended.values().iterator();
        while (ended.size() > MAX_ENDED_JOBS
                || (ended.size() > 1 && endedTasks > MAX_ENDED_TASKS)) {
            endedTasks -= oldest.next().tasks().size();
            oldest.remove();
        }
    }
}
