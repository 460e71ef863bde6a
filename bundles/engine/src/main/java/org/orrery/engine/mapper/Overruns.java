package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.api.plan.Restriction;
import org.orrery.engine.estimate.Remainder;
import org.orrery.planning.Feasibility;

/**
 * Makes a task that has overrun eligible again, as in Tactical Jupiter's Figure 5. The attempt runs
 * on, since it may be nearly done, and a rival races it on a node that would otherwise be idle. The
 * first to succeed is kept. One that is stuck in an annex's queue is raced likewise.
 */
final class Overruns {
    /** An attempt has overrun once it has taken this many times its estimate. */
    private static final double FACTOR = 2;

    /** It must also be this much over, or every short task would be run twice. */
    private static final double MARGIN_SECONDS = 10;

    private static final long PERIOD_NANOS = Duration.ofSeconds(1).toNanos();

    private final Ledger ledger;
    private final Membership membership;
    private final Stock stock;
    private final Changes changes;
    private final Expectations expectations;
    private long checkedAtNanos;

    Overruns(
            Ledger ledger,
            Membership membership,
            Stock stock,
            Changes changes,
            Expectations expectations,
            long nowNanos) {
        this.expectations = expectations;
        this.ledger = ledger;
        this.membership = membership;
        this.stock = stock;
        this.changes = changes;
        this.checkedAtNanos = nowNanos;
    }

    /** Whether a second attempt could start without anything being made again. */
    static boolean canBeRaced(TaskRun task, Stock stock) {
        return !task.task.isReplicated()
                && task.leases.stream()
                        .noneMatch(
                                lease ->
                                        lease.isWithdrawn || (lease.hasStarted() && lease.isGang()))
                && task.leases.stream().filter(Lease::hasStarted).count() == 1
                && task.predecessors.stream()
                        .allMatch(each -> each.isDone() && stock.isHeld(each.output()));
    }

    void check(long nowNanos) {
        if (nowNanos - checkedAtNanos < PERIOD_NANOS) {
            return;
        }
        checkedAtNanos = nowNanos;
        List<Lease> running =
                ledger.leases().stream()
                        .filter(lease -> lease.hasStarted() && !lease.hasEnded())
                        .toList();
        Map<String, Resources> free = new HashMap<>();
        membership.nodes().forEach(node -> free.put(node.id(), node.capacity()));
        running.forEach(
                lease ->
                        lease.members.forEach(
                                member -> take(free, member.node(), member.resources())));
        for (Lease lease : running) {
            TaskRun task = lease.task;
            boolean needsRival =
                    hasOverrun(lease, nowNanos)
                            && canBeRaced(task, stock)
                            && bookIdleNode(lease, free);
            if (needsRival != task.needsRival) {
                task.needsRival = needsRival;
                changes.disturb();
            }
        }
    }

    /** A task that has never run, and whose job makes no guess at its time, cannot overrun. */
    private boolean hasOverrun(Lease lease, long nowNanos) {
        Estimate estimate =
                Objects.requireNonNullElseGet(lease.estimate, () -> expectations.of(lease));
        return !lease.isRival
                && !lease.hasBeenRaced
                && (lease.isQueued()
                        ? isFarOver(lease.queuedSeconds(nowNanos), lease.expectedQueueSeconds)
                        : Remainder.isFirm(estimate)
                                && isFarOver(lease.elapsedSeconds(nowNanos), estimate.seconds()));
    }

    private static boolean isFarOver(double seconds, double expectedSeconds) {
        return seconds > Math.max(FACTOR * expectedSeconds, expectedSeconds + MARGIN_SECONDS);
    }

    private boolean bookIdleNode(Lease lease, Map<String, Resources> free) {
        Task task = lease.task.task;
        Resources demand = lease.members.get(0).resources();
        Optional<Node> idle =
                membership.nodes().stream()
                        .filter(
                                node ->
                                        !node.id().equals(lease.place())
                                                && Feasibility.refusal(
                                                                task,
                                                                Restriction.NONE,
                                                                lease.mode,
                                                                0,
                                                                node)
                                                        .isEmpty()
                                                && requireNonNull(free.get(node.id()))
                                                        .covers(demand))
                        .findFirst();
        idle.ifPresent(node -> take(free, node.id(), demand));
        return idle.isPresent();
    }

    private static void take(Map<String, Resources> free, String node, Resources demand) {
        free.computeIfPresent(node, (id, left) -> left.minus(demand));
    }
}
