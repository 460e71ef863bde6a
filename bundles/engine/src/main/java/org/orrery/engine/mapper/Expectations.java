package org.orrery.engine.mapper;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Estimate;
import org.orrery.api.plan.Snapshot;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.protocol.history.Attempt;

/** What the estimators last said, and how their word has turned out on each node. */
final class Expectations {
    /** The attempts of a node over which accuracy is taken. */
    private static final int MAX_SCORED = 20;

    private final Membership membership;
    private final Map<String, Deque<Score>> scoresByNode = new HashMap<>();
    private Snapshot.Estimates latest = Snapshot.Estimates.NONE;

    Expectations(Membership membership) {
        this.membership = membership;
    }

    void renew(Snapshot.Estimates estimates) {
        latest = estimates;
    }

    /**
     * What is expected of an assignment if it starts now. A gang is as slow as its slowest member.
     */
    Estimate of(Lease lease) {
        return lease.members.stream()
                .map(member -> of(lease, member.node()))
                .max(Comparator.comparingDouble(Estimate::seconds))
                .orElseThrow();
    }

    /** How long it is expected to wait in a queue first. */
    double queueSeconds(Lease lease) {
        return lease.isInAnnex() ? membership.nodeInUse(lease.place()).queueSeconds() : 0;
    }

    private Estimate of(Lease lease, String node) {
        Estimate estimate = latest.find(lease.task.id, lease.mode, node);
        return estimate != null
                ? estimate
                : Estimate.guessed(
                        lease.task.task.modes().get(lease.mode), membership.nodeInUse(node));
    }

    /** An attempt that started with {@code estimate} has succeeded. */
    void score(Estimate estimate, Attempt attempt) {
        if (estimate.basis() != Estimate.Basis.NOTHING
                && attempt.seconds() > 0
                && attempt.checkpoint() == null) {
            Deque<Score> scores =
                    scoresByNode.computeIfAbsent(
                            attempt.member().node(), node -> new ArrayDeque<>());
            if (scores.size() == MAX_SCORED) {
                scores.removeFirst();
            }
            scores.addLast(new Score(estimate.seconds(), attempt.seconds()));
        }
    }

    NodeView.@Nullable Accuracy accuracy(String node) {
        Deque<Score> scores = scoresByNode.get(node);
        return scores == null
                ? null
                : new NodeView.Accuracy(
                        scores.size(),
                        mean(scores, Score::expectedSeconds),
                        mean(scores, Score::actualSeconds),
                        mean(scores, Score::accuracy));
    }

    private static double mean(Collection<Score> scores, ToDoubleFunction<Score> figure) {
        return scores.stream().mapToDouble(figure).average().orElseThrow();
    }

    private record Score(double expectedSeconds, double actualSeconds) {
        double accuracy() {
            return Math.max(0, 1 - Math.abs(expectedSeconds - actualSeconds) / actualSeconds);
        }
    }
}
