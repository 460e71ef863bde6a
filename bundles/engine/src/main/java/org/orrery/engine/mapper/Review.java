package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Blame;
import org.orrery.api.model.Digest;
import org.orrery.engine.mapper.TaskRun.Doom;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.model.Outcome;

/**
 * Works out where each task of a job stands from its attempts and from the outputs that are in
 * reach, and changes nothing. It does not matter in which order those became known, so one rule
 * serves for a loss, a return, a takeover and a merge.
 *
 * <p>Down the graph it picks one lineage and sees what is doomed. Up the graph it sees what is
 * needed, and so reopens a task whose output is gone, with each predecessor whose output is gone
 * too.
 */
final class Review {
    /**
     * Attempts of one task that may go down with their nodes, before the task is taken to be the
     * cause.
     */
    private static final int MAX_MISHAPS = 5;

    /** How far an attempt from elsewhere must be ahead of the mapper's own to displace it. */
    private static final double LEAD_SECONDS = 10;

    private final JobRun job;
    private final Stock stock;
    private final Membership membership;
    private final long nowNanos;
    private final List<Finding> findings = new ArrayList<>();
    private final Set<Lease> abandoned = new HashSet<>();

    Review(JobRun job, Stock stock, Membership membership, long nowNanos) {
        this.job = job;
        this.stock = stock;
        this.membership = membership;
        this.nowNanos = nowNanos;
    }

    /** A finding for each task, in the job's order. */
    List<Finding> run() {
        Set<Lineages.Output> ruledOut = new HashSet<>();
        do {
            findings.clear();
            Lineages lineages = new Lineages(job, stock, ruledOut);
            job.tasks().forEach(task -> findings.add(examine(task, lineages)));
            for (int index = findings.size() - 1; index >= 0; index--) {
                findings.get(index).verdict = verdict(findings.get(index));
            }
        } while (ruledOut.addAll(deadEnds()) || abandoned.addAll(orphans()));
        return findings;
    }

    private Finding examine(TaskRun task, Lineages lineages) {
        Finding finding = new Finding(task);
        finding.vote = task.task.isReplicated() ? new Vote(task, membership, nowNanos) : null;
        Attempt accepted =
                lineages.choose(task, attempt -> isAcceptable(finding, attempt)).orElse(null);
        finding.accepted = accepted;
        finding.isThere = accepted != null && stock.isHeld(task.outputOf(accepted));
        if (!finding.isThere) {
            waive(finding);
            if (finding.vote != null) {
                finding.course =
                        finding.vote.course(
                                attempt -> fit(task, attempt) == Fit.VALID, finding.without);
            }
            finding.leases =
                    finding.vote != null
                            ? finding.course.leases()
                            : withoutDuplicates(
                                    task.leases.stream().filter(this::isOfUse).toList());
            if (finding.leases.stream().noneMatch(Lease::hasStarted)) {
                finding.doom =
                        inherited(task)
                                .or(
                                        () ->
                                                Optional.ofNullable(finding.course.failure())
                                                        .or(() -> failure(task))
                                                        .map(cause -> new Doom(task, cause)))
                                .orElse(null);
            }
        }
        return finding;
    }

    private boolean isAcceptable(Finding finding, Attempt success) {
        return fit(finding.task, success) == Fit.VALID
                && (finding.vote == null || finding.vote.upholds(success));
    }

    private Fit fit(TaskRun task, Attempt attempt) {
        return Fit.of(
                attempt,
                task,
                each -> Optional.ofNullable(of(each).accepted),
                each -> of(each).isThere || isDoomed(each));
    }

    private boolean isOfUse(Lease lease) {
        Attempt attempt = lease.attempt;
        if (attempt == null) {
            return true;
        }
        Fit fit = fit(lease.task, attempt);
        if (attempt.outcome() == null || lease.isWithdrawn) {
            return fit != Fit.STALE;
        }
        // It has ended, and is worth waiting for while its makers' reports may be on their way.
        return fit == Fit.PENDING
                && !abandoned.contains(lease)
                && lease.task.predecessors.stream()
                        .allMatch(each -> of(each).accepted != null || !of(each).leases.isEmpty());
    }

    private List<Lease> withoutDuplicates(List<Lease> leases) {
        Lease foremost =
                leases.stream()
                        .filter(Lease::hasStarted)
                        .reduce(
                                (first, second) ->
                                        second.elapsedSeconds(nowNanos)
                                                        > first.elapsedSeconds(nowNanos)
                                                                + LEAD_SECONDS
                                                ? second
                                                : first)
                        .orElse(null);
        return leases.stream()
                .filter(lease -> foremost == null || lease.equals(foremost) || lease.isRival)
                .toList();
    }

    private Optional<Doom> inherited(TaskRun task) {
        return task.predecessors.stream()
                .filter(each -> isDoomed(each) && !task.patience.canDoWithout(each))
                .findFirst()
                .or(() -> task.patience.blocker(this::isDoomed))
                .map(each -> of(each).doom);
    }

    /** Why a task is to have no more attempts in this round, if it is to have none. */
    private Optional<String> failure(TaskRun task) {
        List<String> failures = new ArrayList<>();
        List<String> mishaps = new ArrayList<>();
        List<String> upsets = new ArrayList<>();
        for (Attempt attempt : task.attempts) {
            Outcome outcome = attempt.outcome();
            if (attempt.round() != job.record.round()) {
                continue;
            }
            if (outcome == null) {
                task.parts(attempt).stream()
                        .filter(part -> part.outcome() == null && hasVanished(part))
                        .limit(1)
                        .forEach(part -> mishaps.add(part.node() + " went down while it ran"));
            } else if (outcome.blame() == Blame.DEVICE) {
                upsets.add(requireNonNull(outcome.failure()));
            } else if (outcome.blame() == Blame.NODE || outcome.blame() == Blame.DISK) {
                mishaps.add(requireNonNull(outcome.failure()));
            } else if (outcome.blame() == Blame.TASK
                    && attempt.poll() == null
                    && fit(task, attempt) == Fit.VALID) {
                failures.add(requireNonNull(outcome.failure()));
            }
        }
        if (failures.size() > task.task.retries()) {
            return Optional.of(failures.get(failures.size() - 1));
        }
        if (upsets.size() >= MAX_MISHAPS) {
            return Optional.of(
                    "a device failed in "
                            + upsets.size()
                            + " attempts, and no mode can run without one; in the last, "
                            + upsets.get(upsets.size() - 1));
        }
        return mishaps.size() < MAX_MISHAPS
                ? Restrictions.whyRefusedEverywhere(task, membership)
                : Optional.of(
                        "its node failed in "
                                + mishaps.size()
                                + " attempts, so the task may be the cause; in the last, "
                                + mishaps.get(mishaps.size() - 1));
    }

    private boolean hasVanished(Attempt open) {
        return membership
                .find(open.node())
                .map(
                        node ->
                                node.standing == Attendee.Standing.LOST
                                        || node.isCertainlyRidOf(open.assignment()))
                .orElse(true);
    }

    /**
     * A task goes without a late input only once it lacks nothing else: until then waiting is free.
     */
    private void waive(Finding finding) {
        TaskRun task = finding.task;
        if (task.patience.isNone()) {
            return;
        }
        Map<TaskRun, Long> deadlines = task.patience.deadlines(this::thereSinceNanos);
        List<TaskRun> late =
                task.predecessors.stream()
                        .filter(each -> !of(each).isThere && !isDoomed(each))
                        .toList();
        if (deadlines.keySet().containsAll(late)) {
            late.stream()
                    .map(deadlines::get)
                    .max(Long::compare)
                    .filter(last -> last - nowNanos > 0)
                    .ifPresent(last -> finding.waitsUntilNanos = last);
        }
        boolean isOver = deadlines.keySet().containsAll(late) && finding.waitsUntilNanos == null;
        finding.without =
                task.predecessors.stream()
                        .filter(each -> isDoomed(each) || (isOver && !of(each).isThere))
                        .collect(Collectors.toSet());
    }

    private OptionalLong thereSinceNanos(TaskRun task) {
        return of(task).isThere
                ? OptionalLong.of(task.accepted == null ? nowNanos : task.acceptedAtNanos)
                : OptionalLong.empty();
    }

    private Verdict verdict(Finding finding) {
        TaskRun task = finding.task;
        if (finding.accepted != null
                && (finding.isThere
                        || !(task.isResult()
                                || task.successors.stream()
                                        .anyMatch(each -> needs(of(each), finding))))) {
            return Verdict.DONE;
        }
        if (finding.doom != null) {
            return finding.doom.culprit().equals(task) ? Verdict.FAILED : Verdict.SKIPPED;
        }
        boolean isDispensable =
                !task.isResult()
                        && task.successors.stream().allMatch(each -> goesWithout(of(each), task));
        return isDispensable ? Verdict.LEFT_OUT : Verdict.OPEN;
    }

    /**
     * Whether a reader has yet to be given a maker's output, or has been skipped for the lack of
     * it.
     */
    private boolean needs(Finding reader, Finding maker) {
        if (reader.verdict == Verdict.SKIPPED) {
            return maker.doom != null;
        }
        return reader.verdict == Verdict.OPEN
                && !reader.without.contains(maker.task)
                && (reader.vote != null
                        ? reader.course.runs() > 0
                        : reader.started()
                                .noneMatch(attempt -> fit(reader.task, attempt) == Fit.VALID));
    }

    private boolean goesWithout(Finding reader, TaskRun maker) {
        TaskRun task = reader.task;
        return switch (reader.verdict) {
            case LEFT_OUT, DONE -> true;
            // A job must not wait without limit for what its task would have given up on.
            case FAILED, SKIPPED -> task.patience.canDoWithout(maker);
            case OPEN -> task.patience.canDoWithout(maker) && reader.hasGivenUpOn(maker);
        };
    }

    /** Outputs that are needed and gone, where another of the same task is there to be used. */
    private List<Lineages.Output> deadEnds() {
        return findings.stream()
                .filter(
                        finding ->
                                finding.accepted != null
                                        && finding.verdict != Verdict.DONE
                                        && hasAlternative(finding))
                .map(finding -> Lineages.Output.of(finding.task, requireNonNull(finding.accepted)))
                .toList();
    }

    /** Ended attempts that wait for news of an input, when no predecessor is left to bring any. */
    private List<Lease> orphans() {
        return findings.stream()
                .filter(
                        finding ->
                                finding.leases.stream().anyMatch(Lease::hasEnded)
                                        && finding.task.predecessors.stream()
                                                .noneMatch(
                                                        each ->
                                                                of(each).verdict == Verdict.OPEN
                                                                        && !of(each).leases
                                                                                .isEmpty()))
                .flatMap(finding -> finding.leases.stream().filter(Lease::hasEnded))
                .toList();
    }

    private boolean hasAlternative(Finding finding) {
        TaskRun task = finding.task;
        return task.attempts.stream()
                .anyMatch(
                        each ->
                                each.output() != null
                                        && stock.isHeld(task.outputOf(each))
                                        && isAcceptable(finding, each));
    }

    private boolean isDoomed(TaskRun task) {
        return of(task).doom != null;
    }

    private Finding of(TaskRun task) {
        return findings.get(task.index);
    }

    /** What a review says of one task. The fields mean what those of {@link TaskRun} do. */
    static final class Finding {
        final TaskRun task;
        Verdict verdict = Verdict.OPEN;
        @Nullable Attempt accepted;

        /** Whether the accepted output is in reach. */
        boolean isThere;

        /** Those to keep if the task is open. */
        List<Lease> leases = List.of();

        @Nullable Doom doom;
        Set<TaskRun> without = Set.of();

        @Nullable Long waitsUntilNanos;

        Vote.Course course = Vote.Course.NOT_BEGUN;

        /** Null unless the task is replicated. */
        private @Nullable Vote vote;

        Finding(TaskRun task) {
            this.task = task;
        }

        private boolean hasGivenUpOn(TaskRun maker) {
            // A further replica would read the maker's output, whatever the first went without.
            return without.contains(maker)
                    || ((vote == null || course.runs() == 0)
                            && started()
                                    .map(
                                            attempt ->
                                                    attempt.read()
                                                            .get(task.predecessors.indexOf(maker)))
                                    .anyMatch(Digest.NONE::equals));
        }

        private Stream<Attempt> started() {
            return leases.stream().flatMap(lease -> Stream.ofNullable(lease.attempt));
        }
    }
}
