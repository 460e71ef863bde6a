package org.orrery.engine.mapper;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.history.Asset;
import org.orrery.api.history.Attempt;
import org.orrery.api.history.Holding;
import org.orrery.api.message.Report;

/**
 * The jobs that are being run and their assignments, and what nodes' news means for them. The
 * success of a task's only attempt is settled on the spot, at a cost that does not grow with the
 * job. All else leads to a {@link Review}.
 */
final class Ledger {
    /** How soon a task that may go on without an input learns that another is there. */
    private static final long PATIENCE_LAG_NANOS = Duration.ofMillis(50).toNanos();

    private final Membership membership;
    private final Stock stock;
    private final Changes changes;
    private final Experience experience;
    private final Expectations expectations;
    private final Map<String, JobRun> jobs = new LinkedHashMap<>();
    private final Map<String, Lease> leases = new LinkedHashMap<>();

    Ledger(
            Membership membership,
            Stock stock,
            Changes changes,
            Experience experience,
            Expectations expectations) {
        this.experience = experience;
        this.expectations = expectations;
        this.membership = membership;
        this.stock = stock;
        this.changes = changes;
    }

    /** Oldest first. */
    List<JobRun> jobs() {
        return jobs.values().stream()
                .sorted(Comparator.comparingLong(job -> job.record.order()))
                .toList();
    }

    Optional<JobRun> job(String id) {
        return Optional.ofNullable(jobs.get(id));
    }

    Collection<Lease> leases() {
        return leases.values();
    }

    /** Starts on a job, from the attempts that there have been at it. */
    void open(JobRun job, List<Attempt> attempts, long nowNanos) {
        jobs.put(job.id, job);
        attempts.forEach(attempt -> job.taskOf(attempt).ifPresent(task -> task.remember(attempt)));
        job.hasBegun = !attempts.isEmpty();
        job.supplies.keySet().forEach(changes::touch);
        job.reviewBy(nowNanos);
        changes.disturb();
    }

    /** Drops a job, with all its assignments. */
    void close(JobRun job) {
        jobs.remove(job.id);
        if (leases.values().removeIf(lease -> lease.task.job.equals(job))) {
            changes.disturb();
        }
        changes.settle();
    }

    void issue(Lease lease) {
        lease.task.leases.add(lease);
        leases.put(lease.id, lease);
    }

    /** Takes away all of a node's assignments. That uses none of their tasks' retries. */
    void withdrawFrom(String node) {
        leases.values().stream()
                .filter(lease -> lease.node().equals(node))
                .toList()
                .forEach(this::release);
    }

    /** A node has told of an attempt, its own or another's. */
    void note(Attempt attempt, long nowNanos) {
        TaskRun task = job(attempt.task().job()).flatMap(job -> job.taskOf(attempt)).orElse(null);
        if (task == null) {
            return;
        }
        task.remember(attempt);
        task.job.hasBegun = true;
        task.lease(attempt.assignment())
                .ifPresent(
                        lease -> {
                            if (!lease.hasStarted()) {
                                lease.hasRunFor(0, nowNanos);
                                lease.estimate = expectations.of(lease);
                                task.job.estimates.put(lease.id, lease.estimate);
                                lease.recalledIn = null;
                                task.leases.stream()
                                        .filter(Lease::hasStarted)
                                        .forEach(other -> other.hasBeenRaced = true);
                                task.needsRival = false;
                            }
                            lease.attempt = attempt;
                        });
        if (attempt.output() != null) {
            task.job.lessons.add(attempt.assignment());
            Optional.ofNullable(task.job.estimates.get(attempt.assignment()))
                    .ifPresent(estimate -> expectations.score(estimate, attempt));
        }
        settle(task, nowNanos);
    }

    /** A node has gained or lost an asset. */
    void note(String node, Holding holding, long nowNanos) {
        Asset asset = holding.asset();
        boolean wasHeld = stock.isHeld(asset);
        stock.put(node, holding);
        changes.touch(asset);
        if (holding.state() == Holding.State.GONE) {
            changes.outdateMap();
        }
        if (asset.kind() == Asset.Kind.FILES) {
            jobs.values().stream()
                    .filter(each -> each.lacking != null)
                    .forEach(each -> each.reviewBy(nowNanos));
        }
        JobRun job = jobs.get(asset.job());
        if (job != null
                && wasHeld != stock.isHeld(asset)
                && (wasHeld || job.hasGaps || job.lacking != null)) {
            job.reviewBy(nowNanos);
        }
    }

    /** Brings a node's leases up to date, once the facts of its last report have been noted. */
    void follow(Attendee node, long nowNanos) {
        Report report = node.report();
        for (Lease lease :
                leases.values().stream().filter(each -> each.node().equals(node.id)).toList()) {
            Double seconds = report.work().running().get(lease.id);
            if (seconds != null) {
                lease.hasRunFor(seconds, nowNanos);
                lease.pace = report.vitals() == null ? null : report.vitals().paces().get(lease.id);
            } else if (!lease.hasEnded() && node.isCertainlyRidOf(lease.id)) {
                releaseIfVoid(lease, report, nowNanos);
            }
        }
    }

    /**
     * Takes on an attempt that a node which is not seated is running. A review weighs it against
     * any other.
     */
    void adopt(Attempt attempt, double seconds, long nowNanos) {
        job(attempt.task().job())
                .flatMap(job -> job.taskOf(attempt))
                .ifPresent(
                        task -> {
                            Lease lease = new Lease(task, attempt);
                            lease.hasRunFor(seconds, nowNanos);
                            issue(lease);
                            task.job.reviewBy(nowNanos);
                            changes.disturb();
                        });
    }

    /** Carries out the reviews that are due. */
    void review(long nowNanos) {
        for (JobRun job : jobs.values()) {
            if (job.takeReview(nowNanos) || changes.isRegrouped()) {
                Asset lacking =
                        job.supplies.keySet().stream()
                                .filter(supply -> !stock.isHeld(supply))
                                .findFirst()
                                .orElse(null);
                if (!Objects.equals(lacking, job.lacking)) {
                    job.lacking = lacking;
                    changes.disturb();
                }
                job.hasGaps = false;
                job.results.clear();
                new Review(job, stock, membership, nowNanos)
                        .run()
                        .forEach(finding -> apply(finding, nowNanos));
            }
        }
    }

    private void releaseIfVoid(Lease lease, Report report, long nowNanos) {
        if (lease.hasStarted()) {
            release(lease);
            lease.task.job.reviewBy(nowNanos);
            changes.disturb();
        } else if (lease.recalledIn != null && report.hasSeen(lease.recalledIn)) {
            // A node that has seen a recall and has not started the assignment never will.
            release(lease);
            changes.outdateMap();
            if (lease.task.successors.stream().anyMatch(TaskRun::isRunning)) {
                lease.task.job.reviewBy(nowNanos);
            }
        }
    }

    /** Accepts a plain success, and then those of readers whose reports came first. */
    private void settle(TaskRun first, long nowNanos) {
        JobRun job = first.job;
        Deque<TaskRun> next = new ArrayDeque<>(List.of(first));
        while (!next.isEmpty()) {
            TaskRun task = next.remove();
            Attempt attempt = task.attempts.get(0);
            boolean isPlain =
                    !job.hasGaps
                            && task.attempts.size() == 1
                            && task.leases.size() == 1
                            && task.leases.get(0).hasStarted();
            Fit fit =
                    Fit.of(
                            attempt,
                            task,
                            each -> Optional.ofNullable(each.accepted),
                            each -> !each.isOpen());
            if (isPlain
                    && (fit == Fit.PENDING || (fit == Fit.VALID && attempt.outcome() == null))) {
                continue;
            }
            if (!isPlain
                    || fit == Fit.STALE
                    || attempt.output() == null
                    || !stock.isHeld(task.outputOf(attempt))) {
                job.reviewBy(nowNanos);
                return;
            }
            release(task.leases.get(0));
            accept(task, attempt, nowNanos);
            judge(task, Verdict.DONE);
            noteResult(task);
            for (TaskRun reader : task.successors) {
                if (!reader.patience.isNone()) {
                    job.reviewBy(nowNanos + PATIENCE_LAG_NANOS);
                }
                if (reader.isOpen() && !reader.attempts.isEmpty() && !next.contains(reader)) {
                    next.add(reader);
                }
            }
        }
    }

    private void apply(Review.Finding finding, long nowNanos) {
        TaskRun task = finding.task;
        boolean isOpen = finding.verdict == Verdict.OPEN;
        for (Lease lease : List.copyOf(task.leases)) {
            if (!isOpen || !finding.leases.contains(lease)) {
                release(lease);
                if (isOpen) {
                    changes.disturb();
                } else if (finding.verdict != Verdict.SKIPPED && !lease.hasEnded()) {
                    changes.outdateMap();
                }
            }
        }
        boolean isReplaced = !Objects.equals(task.accepted, finding.accepted);
        if ((isOpen && !(task.isOpen() && task.without.equals(finding.without)))
                || (isReplaced && task.accepted != null)) {
            changes.disturb();
        }
        accept(task, finding.accepted, nowNanos);
        task.without = finding.without;
        task.waitsUntilNanos = finding.waitsUntilNanos;
        task.doom = finding.doom;
        task.needsRival &= isOpen && Overruns.canBeRaced(task, stock);
        if (isReplaced || task.verdict() != finding.verdict) {
            judge(task, finding.verdict);
        }
        noteResult(task);
        task.job.hasGaps |= task.accepted != null && !task.isDone();
        if (isOpen && finding.waitsUntilNanos != null) {
            task.job.reviewBy(finding.waitsUntilNanos);
        }
    }

    /** An attempt is learnt from only now, when the sizes of all that it read are known. */
    private void accept(TaskRun task, @Nullable Attempt attempt, long nowNanos) {
        task.accept(attempt, nowNanos);
        if (attempt != null && task.job.lessons.remove(attempt.assignment())) {
            experience.learn(task, attempt);
        }
    }

    private void judge(TaskRun task, Verdict verdict) {
        task.judge(verdict);
        changes.settle();
        if (task.job.count(Verdict.OPEN) == 0) {
            // All that the job still waits for is the copies of its results.
            changes.outdateMap();
        }
    }

    private void noteResult(TaskRun task) {
        if (task.isDone() && task.isResult()) {
            task.job.results.add(task.output());
            changes.touch(task.output());
        }
    }

    private void release(Lease lease) {
        leases.remove(lease.id);
        lease.task.leases.remove(lease);
        lease.task.needsRival &= lease.task.isRunning();
    }
}
