package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.cluster.JobState;
import org.orrery.api.cluster.JobView;
import org.orrery.api.cluster.TaskView;
import org.orrery.api.cluster.TaskView.AttemptView;
import org.orrery.api.history.Attempt;
import org.orrery.api.history.JobRecord;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Node;
import org.orrery.api.model.Outcome;
import org.orrery.planning.Feasibility;

/** A job that is in the ledger as users see it, with a reason for every wait. */
final class JobViews {
    /** Predecessors that a reason names before it counts the rest. */
    private static final int TASKS_NAMED = 3;

    /** Attempts shown of one task, however many it has had. */
    private static final int MAX_HISTORY = 16;

    private final Membership membership;
    private final Stock stock;
    private final Planner planner;

    JobViews(Membership membership, Stock stock, Planner planner) {
        this.membership = membership;
        this.stock = stock;
        this.planner = planner;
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
        Double deadline = job.definition.deadlineSeconds();
        boolean missed = deadline != null && record.ageSeconds() > deadline;
        return new JobView(
                job.id,
                record.name(),
                state,
                record.priority(),
                record.ageSeconds(),
                record.round(),
                missed,
                reason,
                tasks,
                results);
    }

    /** What keeps all of a job's tasks from being planned, if anything. */
    static @Nullable String whyStalled(JobRun job) {
        return job.lacking == null ? null : "no node in reach has " + job.supplies.get(job.lacking);
    }

    private TaskView task(TaskRun task, boolean isCancelled, List<Node> nodes, long nowNanos) {
        TaskView.State state =
                switch (task.verdict()) {
                    case OPEN ->
                            isCancelled
                                    ? TaskView.State.CANCELLED
                                    : task.isRunning()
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
                                    ? whyWaiting(task, nodes, nowNanos)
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
                counting.map(Attempt::node)
                        .or(() -> task.queued().map(Lease::node))
                        .orElse(
                                history.isEmpty()
                                        ? null
                                        : history.get(history.size() - 1).where().node());
        List<String> without =
                counting.map(attempt -> wentWithout(task, attempt)).orElse(List.of());
        return new TaskView(
                task.task.id(), state, node, task.attempts.size(), reason, without, history);
    }

    private static List<String> wentWithout(TaskRun task, Attempt attempt) {
        return IntStream.range(0, attempt.read().size())
                .filter(input -> attempt.read().get(input).equals(Digest.NONE))
                .mapToObj(input -> task.predecessors.get(input).task.id())
                .toList();
    }

    private AttemptView attempt(TaskRun task, Attempt attempt, boolean isCancelled, long nowNanos) {
        Optional<Lease> lease = task.lease(attempt.assignment());
        Outcome outcome = attempt.outcome();
        if (outcome == null && (lease.isEmpty() || isCancelled)) {
            outcome =
                    membership.isPresent(attempt.node())
                            ? Outcome.failed(
                                    Outcome.Blame.NOBODY,
                                    isCancelled ? "cancelled" : "it was no longer needed")
                            : Outcome.failed(Outcome.Blame.NODE, attempt.node() + " was lost");
        }
        return new AttemptView(
                attempt.number(),
                attempt.assignment(),
                membership.peer(attempt.node()),
                task.job.grounds.getOrDefault(
                        attempt.assignment(), "an earlier mapper or round placed it there"),
                lease.map(each -> each.elapsedSeconds(nowNanos)).orElse(attempt.seconds()),
                task.job.estimates.get(attempt.assignment()),
                outcome == null
                        ? lease.map(each -> each.remainingSeconds(nowNanos)).orElse(null)
                        : null,
                outcome,
                task.isDone() && attempt.equals(task.accepted));
    }

    private String whyWaiting(TaskRun task, List<Node> nodes, long nowNanos) {
        String stalled = whyStalled(task.job);
        if (stalled != null) {
            return stalled;
        }
        String again =
                task.accepted == null ? "" : "its output is out of reach, so it is to run again; ";
        Lease lease = task.queued().orElse(null);
        Optional<String> nowhere =
                lease == null ? Feasibility.whyNowhere(task.task, nodes) : Optional.empty();
        return again
                + nowhere.map(why -> "no node can take it (" + why + ")")
                        .or(() -> awaitedInputs(task, nowNanos))
                        .orElseGet(() -> whyQueued(lease));
    }

    private static Optional<String> awaitedInputs(TaskRun task, long nowNanos) {
        List<String> unfinished =
                task.predecessors.stream()
                        .filter(each -> !each.isDone() && !task.without.contains(each))
                        .map(each -> each.task.id())
                        .toList();
        if (unfinished.isEmpty()) {
            return Optional.empty();
        }
        int named = Math.min(TASKS_NAMED, unfinished.size());
        String rest =
                unfinished.size() > named ? " and " + (unfinished.size() - named) + " more" : "";
        // In whole tens, so that the reason does not change each time that it is read.
        String limit =
                task.waitsUntilNanos == null
                        ? ""
                        : ", for at most "
                                + ((task.waitsUntilNanos - nowNanos)
                                                        / Duration.ofSeconds(10).toNanos()
                                                + 1)
                                        * 10
                                + " s more";
        return Optional.of(
                "waits for " + String.join(", ", unfinished.subList(0, named)) + rest + limit);
    }

    private String whyQueued(@Nullable Lease lease) {
        if (lease == null) {
            return planner.isFailing()
                    ? planner.problem().orElseThrow()
                    : "waits for its turn in the plan";
        }
        if (lease.recalledIn != null) {
            return "is being taken back from " + lease.node();
        }
        return membership
                .find(lease.node())
                .map(node -> node.report().work().waits().get(lease.id))
                .orElse("waits for its turn on " + lease.node());
    }
}
