package org.orrery.engine.membership;

import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * What all the nodes of a cluster agree on. The timings are fixed while they run.
 *
 * @param candidates the nodes that can be the mapper, best first. Their brokers are in that order
 *     too
 * @param barred the names whose credentials have been revoked
 * @param period between reports, and between beacons, when nothing happens
 * @param lostAfter the silence after which a node on a steady link is lost
 * @param longestPatience the same on the worst of links
 * @param regroup how long to wait for others after a start or the loss of every broker, and for a
 *     second copy that cannot be made
 * @param spacing between a node's reports in a stream of short tasks
 */
public record Charter(
        List<String> candidates,
        Set<String> barred,
        Duration period,
        Duration lostAfter,
        Duration longestPatience,
        Duration regroup,
        Duration spacing) {
    private static final int REPORTS_PER_PERIOD = 15;

    public Charter {
        candidates = List.copyOf(candidates);
        barred = Set.copyOf(barred);
        if (period.isZero()
                || lostAfter.compareTo(period.multipliedBy(2)) < 0
                || longestPatience.compareTo(lostAfter) < 0) {
            throw new IllegalArgumentException(
                    "a node cannot be lost in less than two periods, nor patience be shorter than that");
        }
    }

    /** With the spacing that suits the period. */
    public Charter(
            List<String> candidates,
            Set<String> barred,
            Duration period,
            Duration lostAfter,
            Duration longestPatience,
            Duration regroup) {
        this(
                candidates,
                barred,
                period,
                lostAfter,
                longestPatience,
                regroup,
                period.dividedBy(REPORTS_PER_PERIOD));
    }

    /** The shipped timings. */
    public static Charter standard(List<String> candidates) {
        return new Charter(
                candidates,
                Set.of(),
                Duration.ofMillis(1500),
                Duration.ofMillis(4500),
                Duration.ofSeconds(60),
                Duration.ofSeconds(30));
    }

    /** These timings, for other members. */
    public Charter with(List<String> newCandidates, Set<String> newBarred) {
        return new Charter(
                newCandidates, newBarred, period, lostAfter, longestPatience, regroup, spacing);
    }

    /** Whether {@code node} can be the mapper. */
    public boolean isCandidate(String node) {
        return candidates.contains(node);
    }

    /** The lower, the better. */
    public int rank(String node) {
        return isCandidate(node) ? candidates.indexOf(node) : candidates.size();
    }

    /** The silence after which a node on a steady link is suspect. */
    public long suspectNanos() {
        return period.toNanos() + (lostAfter.toNanos() - period.toNanos()) / 3;
    }

    /** A gap between a machine's own steps that shows that it was itself held up. */
    public long pauseNanos() {
        return suspectNanos() - period.toNanos();
    }
}
