package org.orrery.engine.mapper;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Blame;
import org.orrery.api.model.Member;
import org.orrery.api.model.TaskId;
import org.orrery.engine.history.History;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.Ruling;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.model.Outcome;

/**
 * The jobs that are being run and their assignments, and what nodes' news means for them. The
 * success of a task's only attempt is settled on the spot, at a cost that does not grow with the
 * job. All else leads to a {@link Review}.
 */
final class Ledger {
    /** How soon a task that may go on without an input learns that another is there. */
    private static final long PATIENCE_LAG_NANOS = Duration.ofMillis(50).toNanos();

    private final History history;
    private final Conducts conducts;
    private final Membership membership;
    private final Stock stock;
    private final Changes changes;
    private final Experience experience;
    private final Expectations expectations;
    private final Map<String, JobRun> jobs = new LinkedHashMap<>();
    private final Map<String, Lease> leases = new LinkedHashMap<>();
    private final Set<Lease> gangs = new LinkedHashSet<>();

    Ledger(
            History history,
            Membership membership,
            Stock stock,
            Changes changes,
            Experience experience,
            Expectations expectations,
            Conducts conducts) {
        this.history = history;
        this.conducts = conducts;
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

    /** The time since a job was accepted. */
    double ageSeconds(JobRun job, long atNanos) {
        return history.job(job.id, atNanos).ageSeconds();
    }

    Collection<Lease> leases() {
        return leases.values();
    }

    /** The leases that are of gangs. */
    List<Lease> gangs() {
        return List.copyOf(gangs);
    }

    Optional<TaskRun> task(TaskId id) {
        return job(id.job()).flatMap(job -> job.find(id.task()));
    }

    /** Starts on a job, from the attempts that there have been at it. */
    void open(JobRun job, long nowNanos) {
        jobs.put(job.id, job);
        history.of(job.id, Ruling.class)
                .forEach(ruling -> job.rulings.put(ruling.assignment(), ruling));
        List<Attempt> attempts = history.of(job.id, Attempt.class);
        attempts.forEach(attempt -> job.taskOf(attempt).ifPresent(task -> task.remember(attempt)));
        job.hasBegun = !attempts.isEmpty();
        job.supplies.keySet().forEach(changes::touch);
        job.reviewBy(nowNanos);
        changes.disturb();
    }

    /** Drops a job, with all its assignments. */
    void close(JobRun job) {
        jobs.remove(job.id);
        gangs.removeIf(lease -> lease.task.job.equals(job));
        if (leases.values().removeIf(lease -> lease.task.job.equals(job))) {
            changes.disturb();
        }
        changes.settle();
    }

    void issue(Lease lease) {
        lease.task.leases.add(lease);
        leases.put(lease.id, lease);
        if (lease.isGang()) {
            gangs.add(lease);
        }
    }

    /** Forgets an assignment. If it runs, it is stopped for being absent from the map. */
    void release(Lease lease) {
        leases.remove(lease.id);
        gangs.remove(lease);
        lease.task.leases.remove(lease);
        lease.task.needsRival &= lease.task.isRunning();
    }

    /** Has a running assignment stopped. Its task is not assigned again until that is over. */
    void withdraw(Lease lease) {
        lease.isWithdrawn = true;
        changes.disturb();
    }

    /** Does that, and puts on record why. */
    void revoke(Lease lease, int rank, Outcome why, long nowNanos) {
        withdraw(lease);
        rule(lease, rank, why, nowNanos);
    }

    /** The same, to make room for another task. */
    void preempt(Lease lease, TaskId inFavourOf, long nowNanos) {
        withdraw(lease);
        Outcome why = Outcome.failed(Blame.NOBODY, "preempted by " + inFavourOf);
        record(new Ruling(lease.task.id, lease.id, 0, why, inFavourOf), nowNanos);
    }

    void rule(Lease lease, int rank, Outcome outcome, long nowNanos) {
        record(new Ruling(lease.task.id, lease.id, rank, outcome, null), nowNanos);
    }

    private void record(Ruling ruling, long nowNanos) {
        if (history.learn(ruling, null, nowNanos)) {
            note(ruling, nowNanos);
        }
    }

    /** Takes away all of a node's assignments. That uses none of their tasks' retries. */
    void withdrawFrom(String node, long nowNanos) {
        for (Lease lease : leases.values().stream().filter(each -> each.involves(node)).toList()) {
            if (lease.hasStarted()) {
                lease.task
                        .forethought(lease.id)
                        .ifPresent(
                                thought -> thought.lastedSeconds = lease.elapsedSeconds(nowNanos));
            }
            if (lease.isGang() && lease.hasStarted()) {
                int rank = lease.nodes().indexOf(node);
                rule(
                        lease,
                        rank,
                        Outcome.failed(Blame.NODE, "rank " + rank + " was lost with " + node),
                        nowNanos);
            }
            release(lease);
        }
    }

    /** A node has told of an attempt, its own or another's. */
    void note(Attempt attempt, long nowNanos) {
        TaskRun task = job(attempt.task().job()).flatMap(job -> job.taskOf(attempt)).orElse(null);
        if (task == null) {
            return;
        }
        update(task, task.remember(attempt), nowNanos);
        if (attempt.isOfGang() && attempt.output() != null) {
            // Rank 0 may now be told of the others' shares.
            changes.outdateMap();
        }
    }

    /** A mapper has said why it took an assignment away. */
    void note(Ruling ruling, long nowNanos) {
        task(ruling.task())
                .ifPresent(
                        task -> {
                            task.job.rulings.put(ruling.assignment(), ruling);
                            if (task.attempt(ruling.assignment())
                                    .filter(Attempt::isOfGang)
                                    .isPresent()) {
                                update(task, task.recount(ruling.assignment()), nowNanos);
                            }
                        });
    }

    /** A gang counts as running from the word to start, which fixes what all its members read. */
    void convene(TaskRun task, Attempt outline, long nowNanos) {
        task.job.gangs.put(outline.assignment(), new Gang(outline));
        update(task, task.recount(outline.assignment()), nowNanos);
    }

    private void update(TaskRun task, Attempt attempt, long nowNanos) {
        task.job.hasBegun = true;
        task.lease(attempt.assignment())
                .ifPresent(
                        lease -> {
                            if (!lease.hasStarted()) {
                                lease.begin(0, nowNanos);
                                // A later plan may have moved it in vain, not knowing that it had
                                // started.
                                task.planned = lease.planned != null ? lease.planned : task.planned;
                                lease.estimate = expectations.of(lease);
                                lease.expectedQueueSeconds = expectations.queueSeconds(lease);
                                task.forethought(lease.id)
                                        .ifPresent(thought -> thought.estimate = lease.estimate);
                                if (lease.recalledIn != null) {
                                    // The plan has given its room to another.
                                    lease.recalledIn = null;
                                    changes.disturb();
                                }
                                task.leases.stream()
                                        .filter(Lease::hasStarted)
                                        .forEach(other -> other.hasBeenRaced = true);
                                task.needsRival = false;
                            }
                            lease.attempt = attempt;
                        });
        if (attempt.output() != null) {
            task.job.lessons.add(attempt.assignment());
            task.forethought(attempt.assignment())
                    .map(thought -> thought.estimate)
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
        if (asset.kind() != Asset.Kind.OUTPUT && asset.kind() != Asset.Kind.CHECKPOINT) {
            // Jobs share these.
            jobs.values().stream()
                    .filter(
                            each ->
                                    each.lacking != null
                                            || (holding.state() == Holding.State.GONE
                                                    && each.uses(asset)))
                    .forEach(each -> each.reviewBy(nowNanos));
        }
        JobRun job = jobs.get(asset.owner());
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
                lease.queuedBecause = report.work().queued().get(lease.id);
                lease.pace = report.vitals() == null ? null : report.vitals().paces().get(lease.id);
            } else if (!lease.isGang()
                    && (!lease.hasEnded() || lease.isWithdrawn)
                    && node.isCertainlyRidOf(lease.id)) {
                releaseIfVoid(lease, report, nowNanos);
            }
        }
    }

    /**
     * Takes on an attempt that a node which is not seated is running. A review weighs it against
     * any other.
     */
    void adopt(Attempt attempt, double seconds, long nowNanos) {
        if (leases.containsKey(attempt.assignment())
                || !attempt.members().stream().map(Member::host).allMatch(membership::isPresent)) {
            return;
        }
        job(attempt.task().job())
                .flatMap(job -> job.taskOf(attempt))
                .ifPresent(
                        task -> {
                            Lease lease = new Lease(task, task.remember(attempt));
                            lease.begin(seconds, nowNanos);
                            issue(lease);
                            task.job.reviewBy(nowNanos);
                            changes.disturb();
                        });
    }

    /** Carries out the reviews that are due. */
    void review(long nowNanos) {
        for (JobRun job : jobs.values()) {
            if (job.takeReview(nowNanos) || changes.isRegrouped()) {
                job.hasGaps = false;
                job.results.clear();
                new Review(job, stock, membership, nowNanos)
                        .run()
                        .forEach(finding -> apply(finding, nowNanos));
                Asset lacking =
                        job.needs()
                                .filter(supply -> !stock.isHeld(supply))
                                .findFirst()
                                .orElse(null);
                if (!Objects.equals(lacking, job.lacking)) {
                    job.lacking = lacking;
                    changes.disturb();
                }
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
            if (lease.poll != null || lease.task.successors.stream().anyMatch(TaskRun::isRunning)) {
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
                            && !task.task.isReplicated()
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
                || (isReplaced && task.accepted != null)
                || (isOpen && finding.course.runs() > task.course.runs())) {
            changes.disturb();
        }
        accept(task, finding.accepted, nowNanos);
        task.without = finding.without;
        task.waitsUntilNanos = finding.waitsUntilNanos;
        task.doom = finding.doom;
        task.course = finding.course;
        task.needsRival &= isOpen && Overruns.canBeRaced(task, stock);
        if (isReplaced || task.verdict() != finding.verdict) {
            judge(task, finding.verdict);
        }
        noteResult(task);
        task.job.hasGaps |= task.accepted != null && !task.isDone();
        if (isOpen) {
            Stream.of(finding.waitsUntilNanos, finding.course.reviewAtNanos())
                    .filter(Objects::nonNull)
                    .forEach(task.job::reviewBy);
        }
    }

    /** An attempt is learnt from only now, when the sizes of all that it read are known. */
    private void accept(TaskRun task, @Nullable Attempt attempt, long nowNanos) {
        task.accept(attempt, nowNanos);
        if (attempt != null && task.job.lessons.remove(attempt.assignment())) {
            experience.learn(task, attempt);
        }
        if (attempt != null && task.task.isReplicated()) {
            conducts.learn(task, attempt, nowNanos);
        }
    }

    private void judge(TaskRun task, Verdict verdict) {
        task.judge(verdict);
        changes.settle();
        if (task.task.isReplicated()
                || task.successors.stream().anyMatch(each -> each.task.isReplicated())) {
            // No chain of assignments leads into a vote, or out of one.
            changes.outdateMap();
        }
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
}
