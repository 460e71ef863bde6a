package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Blame;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Node;
import org.orrery.planning.Feasibility;
import org.orrery.protocol.cluster.Glance;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.cluster.TaskView.AttemptView;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.history.Ruling;
import org.orrery.protocol.model.Outcome;

/** A job that is in the ledger as users see it, with a reason for every wait. */
final class JobViews {

    /** Attempts shown of one task, however many it has had. */
    private static final int MAX_HISTORY = 16;

    /** Of a job that is cut short, the tasks that are shown in each state. */
    private static final int BRIEF_TASKS = 8;

    private final Membership membership;
    private final Stock stock;
    private final Waits waits;

    JobViews(Membership membership, Stock stock, Waits waits) {
        this.membership = membership;
        this.stock = stock;
        this.waits = waits;
    }

    /** A job of which nothing is at hand but its record. */
    static JobView bare(JobRecord record, JobState state, @Nullable String reason) {
        JobRecord.End end = record.end();
        return new JobView(
                record.id(),
                record.name(),
                state,
                record.priority(),
                end == null ? record.ageSeconds() : end.seconds(),
                record.round(),
                null,
                false,
                reason,
                List.of(),
                List.of());
    }

    /**
     * Shows a job as being in {@code state}.
     *
     * @param record at the job's age now
     */
    JobView of(
            JobRun job, JobRecord record, JobState state, @Nullable String reason, long nowNanos) {
        List<Node> nodes = membership.nodes();
        List<TaskView> tasks = new ArrayList<>();
        List<JobView.Result> results = new ArrayList<>();
        for (TaskRun task : job.tasks()) {
            tasks.add(task(task, state == JobState.CANCELLED, nodes, nowNanos));
            if (task.isDone() && task.isResult()) {
                results.add(
                        new JobView.Result(
                                task.task.id(),
                                requireNonNull(requireNonNull(task.accepted).output()),
                                stock.peers(task.output())));
            }
        }

        return new JobView(
                job.id,
                record.name(),
                state,
                record.priority(),
                record.ageSeconds(),
                record.round(),
                job.definition.deadlineSeconds(),
                isLate(job, record.ageSeconds()),
                reason,
                tasks,
                results);
    }

    /** Adds to a {@link #bare} view the tasks that matter now. */
    Glance brief(JobRun job, Collection<Lease> leases, JobView bare, long nowNanos) {
        List<TaskRun> running =
                leases.stream()
                        .filter(
                                lease ->
                                        lease.hasStarted()
                                                && lease.task.job.equals(job)
                                                && lease.task.isOpen()
                                                && lease.task.inQueue().isEmpty())
                        .map(lease -> lease.task)
                        .distinct()
                        .toList();
        Map<TaskView.State, Integer> counts =
                new EnumMap<>(
                        Map.of(
                                TaskView.State.WAITING, job.count(Verdict.OPEN) - running.size(),
                                TaskView.State.RUNNING, running.size(),
                                TaskView.State.DONE, job.count(Verdict.DONE),
                                TaskView.State.FAILED, job.count(Verdict.FAILED),
                                TaskView.State.SKIPPED,
                                        job.count(Verdict.SKIPPED) + job.count(Verdict.LEFT_OUT)));
        counts.values().removeIf(count -> count == 0);
        List<Node> nodes = membership.nodes();
        List<TaskView> tasks =
                Stream.of(
                                running.stream(),
                                job.tasks().stream()
                                        .filter(task -> task.isOpen() && !isAtWork(task)),
                                job.tasks().stream()
                                        .filter(task -> task.verdict() == Verdict.FAILED)
                                        .limit(job.count(Verdict.FAILED)))
                        .flatMap(inState -> inState.limit(BRIEF_TASKS))
                        .map(task -> task(task, false, nodes, nowNanos))
                        .toList();
        return new Glance(
                new JobView(
                        bare.id(),
                        bare.name(),
                        bare.state(),
                        bare.priority(),
                        bare.seconds(),
                        bare.round(),
                        job.definition.deadlineSeconds(),
                        isLate(job, bare.seconds()),
                        bare.reason(),
                        tasks,
                        List.of()),
                counts);
    }

    /** One task of an open job. */
    TaskView task(TaskRun task, long nowNanos) {
        return task(task, false, membership.nodes(), nowNanos);
    }

    private static boolean isAtWork(TaskRun task) {
        return task.isRunning() && task.inQueue().isEmpty();
    }

    private static boolean isLate(JobRun job, double ageSeconds) {
        Double deadline = job.definition.deadlineSeconds();
        return deadline != null && ageSeconds > deadline;
    }

    private TaskView task(TaskRun task, boolean isCancelled, List<Node> nodes, long nowNanos) {
        TaskView.State state =
                switch (task.verdict()) {
                    case OPEN ->
                            isCancelled
                                    ? TaskView.State.CANCELLED
                                    : isAtWork(task)
                                            ? TaskView.State.RUNNING
                                            : TaskView.State.WAITING;
                    case DONE -> TaskView.State.DONE;
                    case FAILED -> TaskView.State.FAILED;
                    case SKIPPED, LEFT_OUT -> TaskView.State.SKIPPED;
                };
        String reason =
                switch (task.verdict()) {
                    case OPEN ->
                            state == TaskView.State.WAITING
                                    ? waits.why(task, nodes, nowNanos)
                                    : null;
                    case DONE -> null;
                    case FAILED -> requireNonNull(task.doom).failure();
                    case SKIPPED ->
                            "it depends on "
                                    + requireNonNull(task.doom).culprit().task.id()
                                    + ", which failed";
                    case LEFT_OUT -> "nothing waits for it any more";
                };
        List<AttemptView> history =
                task.attempts.stream()
                        .sorted(Comparator.comparingInt(Attempt::number))
                        .skip(Math.max(0, task.attempts.size() - MAX_HISTORY))
                        .map(attempt -> attempt(task, attempt, isCancelled, nowNanos))
                        .toList();
        Optional<Attempt> counting =
                task.isDone()
                        ? Optional.ofNullable(task.accepted)
                        : task.leases.stream()
                                .flatMap(lease -> Stream.ofNullable(lease.attempt))
                                .findFirst();
        String node =
                counting.map(JobViews::place)
                        .or(() -> task.queued().map(Lease::place))
                        .or(
                                () ->
                                        task.attempts.stream()
                                                .max(Comparator.comparingInt(Attempt::number))
                                                .map(JobViews::place))
                        .orElse(null);
        List<String> without =
                counting.map(attempt -> wentWithout(task, attempt)).orElse(List.of());
        return new TaskView(
                task.task.id(),
                state,
                task.task.predecessors(),
                node,
                task.planned,
                task.attempts.size(),
                reason,
                without,
                notes(task, nodes),
                history);
    }

    private static String place(Attempt attempt) {
        return attempt.member().node();
    }

    private List<String> notes(TaskRun task, List<Node> nodes) {
        List<String> notes = new ArrayList<>();
        if (task.task.isReplicated() && task.accepted != null) {
            Tally tally = Tally.of(task, task.accepted);
            tally.votes().stream()
                    .filter(tally::isOutvoted)
                    .forEach(vote -> notes.add(vote.node() + " was outvoted"));
            if (tally.isOfOneNode()) {
                notes.add(task.accepted.node() + " was alone, and ran every replica");
            }
        }
        if (task.task.modes().size() > 1) {
            List<String> unfilled =
                    Feasibility.unfilledModes(task.task, Restrictions.of(task, membership), nodes);
            // If none can be filled, that is why it waits.
            if (task.isOpen() && unfilled.size() < task.task.modes().size()) {
                unfilled.forEach(why -> notes.add("cannot use " + why));
            }
        }
        return notes;
    }

    private static List<String> wentWithout(TaskRun task, Attempt attempt) {
        return IntStream.range(0, attempt.read().size())
                .filter(input -> attempt.read().get(input).equals(Digest.NONE))
                .mapToObj(input -> task.predecessors.get(input).task.id())
                .toList();
    }

    private AttemptView attempt(TaskRun task, Attempt attempt, boolean isCancelled, long nowNanos) {
        Optional<Lease> lease = task.lease(attempt.assignment());
        Optional<Forethought> thought = task.forethought(attempt.assignment());
        Outcome outcome = attempt.outcome();
        if (outcome == null && (lease.isEmpty() || isCancelled)) {
            outcome =
                    membership.isPresent(attempt.node())
                            ? Outcome.failed(
                                    Blame.NOBODY,
                                    isCancelled ? "cancelled" : "it was no longer needed")
                            : Outcome.failed(Blame.NODE, attempt.node() + " was lost");
        }
        Ruling ruling = task.job.rulings.get(attempt.assignment());
        if (ruling != null
                && outcome != null
                && outcome.failure() != null
                && outcome.blame() == Blame.NOBODY) {
            outcome =
                    outcome.because(
                            ruling.outcome().blame(), requireNonNull(ruling.outcome().failure()));
        }
        double queuedSeconds =
                lease.map(each -> each.queuedSeconds(nowNanos)).orElse(attempt.queuedSeconds());
        return new AttemptView(
                attempt.number(),
                attempt.assignment(),
                membership.peer(attempt.node()),
                attempt.member().isInAnnex() ? place(attempt) : null,
                task.task.modes().get(attempt.mode()).name(),
                attempt.members().stream().map(member -> membership.peer(member.host())).toList(),
                attempt.checkpoint() != null,
                thought.map(each -> each.grounds)
                        .orElse("an earlier mapper or round placed it there"),
                attempt.hauls(),
                attempt.startSeconds() + queuedSeconds,
                queuedSeconds,
                lease.map(each -> each.elapsedSeconds(nowNanos))
                        .orElse(
                                Math.max(
                                        attempt.seconds(),
                                        thought.map(each -> each.lastedSeconds).orElse(0.0))),
                thought.map(each -> each.estimate).orElse(null),
                outcome == null
                        ? lease.map(each -> each.remainingSeconds(nowNanos)).orElse(null)
                        : null,
                outcome,
                task.isDone() && attempt.equals(task.accepted),
                attempt.poll() != null && Tally.of(task, attempt).isOutvoted(attempt));
    }
}
