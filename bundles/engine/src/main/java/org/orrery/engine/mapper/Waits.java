package org.orrery.engine.mapper;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Member;
import org.orrery.api.model.Node;
import org.orrery.api.plan.Restriction;
import org.orrery.planning.Feasibility;

/** Says why a task waits. */
final class Waits {
    /** Predecessors that a reason names before it counts the rest. */
    private static final int TASKS_NAMED = 3;

    private final Membership membership;
    private final Planner planner;

    Waits(Membership membership, Planner planner) {
        this.membership = membership;
        this.planner = planner;
    }

    /** What keeps all of a job's tasks from being planned, if anything. */
    static @Nullable String whyStalled(JobRun job) {
        return job.lacking == null
                ? null
                : "no node in reach has " + job.supplies.getOrDefault(job.lacking, "all its items");
    }

    String why(TaskRun task, List<Node> nodes, long nowNanos) {
        Lease inQueue = task.inQueue().orElse(null);
        if (inQueue != null) {
            return "waits in the queue of " + inQueue.place() + ": " + inQueue.queuedBecause;
        }
        String stalled = whyStalled(task.job);
        if (stalled != null) {
            return stalled;
        }
        String again =
                task.accepted == null ? "" : "its output is out of reach, so it is to run again; ";
        Lease lease = task.queued().orElse(null);
        Optional<String> nowhere =
                lease == null
                        ? Feasibility.whyNowhere(
                                task.task, Restrictions.of(task, membership), nodes)
                        : Optional.empty();
        return again
                + nowhere.map(why -> "no node can take it (" + why + ")")
                        .or(() -> awaitedInputs(task, nowNanos))
                        .orElseGet(() -> lease == null ? whyUnassigned(task) : whyQueued(lease));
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

    private String whyUnassigned(TaskRun task) {
        if (planner.isFailing()) {
            return planner.problem().orElseThrow();
        }
        Restriction.Poll poll = task.course.poll();
        if (poll != null && poll.electors().isEmpty()) {
            return "its vote needs another node, so it waits a little for one that has just gone";
        }
        return planner.plan().reasons().getOrDefault(task.id, "waits for its turn in the plan");
    }

    private String whyQueued(Lease lease) {
        if (lease.recalledIn != null) {
            return "is being taken back from " + lease.place();
        }
        for (String node : lease.nodes()) {
            String own = membership.find(node).orElseThrow().report().work().waits().get(lease.id);
            if (own != null) {
                return lease.isGang() ? node + ": " + own : own;
            }
        }
        return (lease.calledIn != null ? "its gang is assembling on " : "waits for its turn on ")
                + lease.members.stream().map(Member::node).collect(Collectors.joining(", "));
    }
}
