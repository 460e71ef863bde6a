package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.cluster.ClusterView;
import org.orrery.api.cluster.JobSummary;
import org.orrery.api.cluster.JobView;
import org.orrery.api.cluster.NodeView;
import org.orrery.api.cluster.TaskView;
import org.orrery.api.cluster.TaskView.AttemptView;
import org.orrery.api.message.Offer;
import org.orrery.api.message.Term;
import org.orrery.api.model.Node;
import org.orrery.api.transport.Peer;
import org.orrery.engine.mapper.TaskRun.Verdict;
import org.orrery.planning.Feasibility;

/** The mapper's state as users see it, with a reason for every wait. Reading changes nothing. */
public final class Views {
    /** Predecessors that a reason names before it counts the rest. */
    private static final int TASKS_NAMED = 3;

    private final Term term;
    private final Ledger ledger;
    private final Membership membership;
    private final Planner planner;

    Views(Term term, Ledger ledger, Membership membership, Planner planner) {
        this.term = term;
        this.ledger = ledger;
        this.membership = membership;
        this.planner = planner;
    }

    /**
     * The whole cluster.
     *
     * @param schedulers those that the host has
     * @param hostProblems what the host knows to be wrong
     */
    public ClusterView cluster(List<String> schedulers, List<String> hostProblems, long nowNanos) {
        List<NodeView> nodes = membership.all().stream().map(Views::node).toList();
        List<JobSummary> jobs =
                Stream.concat(ledger.endedJobs().stream(), ledger.openJobs().stream())
                        .map(job -> summary(job, nowNanos))
                        .toList();
        Optional<String> problem =
                schedulers.contains(planner.scheduler())
                        ? planner.problem()
                        : Optional.of(
                                "the scheduler "
                                        + planner.scheduler()
                                        + " is not installed, so no new work is planned");
        return new ClusterView(
                term.mapper(),
                planner.scheduler(),
                schedulers,
                nodes,
                jobs,
                Stream.concat(hostProblems.stream(), problem.stream()).toList());
    }

    /** How much of the heap the unfinished jobs need, but for the one with this id. */
    public long heapBytesOfOthers(String id) {
        return ledger.openJobs().stream()
                .filter(job -> !job.id.equals(id))
                .mapToLong(job -> job.heapBytes)
                .sum();
    }

    /** One job in a line, if it is known. */
    public Optional<JobSummary> summary(String id, long nowNanos) {
        return ledger.job(id).map(job -> summary(job, nowNanos));
    }

    /** One job, if it is known. */
    public Optional<JobView> job(String id, long nowNanos) {
        return ledger.job(id).map(job -> job(job, nowNanos));
    }

    private static NodeView node(Membership.Entry entry) {
        Offer offer = entry.report().offer();
        int running =
                entry.isLost()
                        ? 0
                        : (int)
                                entry.report().attempts().stream()
                                        .filter(each -> each.outcome() == null)
                                        .count();
        Node node = offer.node();
        return new NodeView(
                node.id(),
                entry.state(),
                offer.url(),
                offer.pid(),
                node.capacity().slots(),
                running,
                node.labels(),
                offer.plugins());
    }

    private static JobSummary summary(JobRun job, long nowNanos) {
        return new JobSummary(
                job.id,
                job.definition.name(),
                job.state(),
                job.definition.priority(),
                job.seconds(nowNanos),
                job.count(Verdict.DONE),
                job.tasks().size());
    }

    private JobView job(JobRun job, long nowNanos) {

        List<Node> nodes = membership.liveNodes();
        List<TaskView> tasks = new ArrayList<>();
        List<JobView.Result> results = new ArrayList<>();
        for (TaskRun task : job.tasks()) {
            tasks.add(task(task, nodes));
            if (task.isDone() && task.isResult()) {
                List<Peer> holders =
                        membership.liveAmong(task.holders).stream().map(membership::peer).toList();
                results.add(
                        new JobView.Result(task.task.id(), requireNonNull(task.output), holders));
            }
        }
        double seconds = job.seconds(nowNanos);
        Double deadline = job.definition.deadlineSeconds();
        boolean missed = deadline != null && seconds > deadline;
        return new JobView(
                job.id,
                job.definition.name(),
                job.state(),
                job.definition.priority(),
                seconds,
                missed,
                tasks,
                results);
    }

    private TaskView task(TaskRun task, List<Node> nodes) {
        List<AttemptView> history = task.history();
        AttemptView last = history.isEmpty() ? null : history.get(history.size() - 1);
        TaskView.State state =
                switch (task.verdict()) {
                    case OPEN -> task.isRunning() ? TaskView.State.RUNNING : TaskView.State.WAITING;
                    case DONE -> TaskView.State.DONE;
                    case FAILED -> TaskView.State.FAILED;
                    case SKIPPED -> TaskView.State.SKIPPED;
                    case CANCELLED ->
                            isStopping(task) ? TaskView.State.STOPPING : TaskView.State.CANCELLED;
                };
        String reason =
                switch (state) {
                    case WAITING -> whyWaiting(task, nodes);
                    case FAILED -> requireNonNull(requireNonNull(last).outcome()).failure();
                    case SKIPPED ->
                            "it depends on "
                                    + requireNonNull(task.skippedFor).task.id()
                                    + ", which failed";
                    case CANCELLED -> whyItMayRun(task);
                    default -> null;
                };
        String node =
                task.lease != null ? task.lease.node() : last == null ? null : last.where().node();
        return new TaskView(task.task.id(), state, node, task.attempts(), reason, history);
    }

    private boolean isStopping(TaskRun task) {
        TaskRun.Cancellation cancelled = task.cancelled;
        return cancelled != null
                && membership.live(cancelled.lease().node()).filter(cancelled::mayRun).isPresent();
    }

    private @Nullable String whyItMayRun(TaskRun task) {
        String node = task.cancelled == null ? null : task.cancelled.lease().node();
        boolean unconfirmed =
                node != null
                        && membership.live(node).isEmpty()
                        && requireNonNull(task.cancelled).mayRun(membership.last(node));
        return unconfirmed
                ? node
                        + " is lost, so the task may run on there until the node returns or is stopped"
                : null;
    }

    private String whyWaiting(TaskRun task, List<Node> nodes) {
        Lease lease = task.lease;
        Optional<String> nowhere =
                lease == null ? Feasibility.whyNowhere(task.task, nodes) : Optional.empty();
        if (nowhere.isPresent()) {
            return "no node can take it (" + nowhere.get() + ")";
        }
        List<String> unfinished =
                task.predecessors.stream()
                        .filter(each -> !each.isDone())
                        .map(each -> each.task.id())
                        .toList();
        if (!unfinished.isEmpty()) {
            int named = Math.min(TASKS_NAMED, unfinished.size());
            String rest =
                    unfinished.size() > named
                            ? " and " + (unfinished.size() - named) + " more"
                            : "";
            return "waits for " + String.join(", ", unfinished.subList(0, named)) + rest;
        }
        if (lease == null) {
            return planner.isFailing()
                    ? planner.problem().orElseThrow()
                    : "waits for its turn in the plan";
        }
        if (lease.recalledIn != null) {
            return "is being taken back from " + lease.node();
        }
        return membership
                .live(lease.node())
                .map(report -> report.waits().get(lease.id))
                .orElse("waits for its turn on " + lease.node());
    }
}
