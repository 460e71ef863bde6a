package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.orrery.api.adapter.Blame;
import org.orrery.api.model.Digest;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.message.MapVersion;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.model.Outcome;

/**
 * Sees gangs through: gives the word to start once every member is ready, and ends them all if one
 * fails or lags. No member starts before the word, so until then a gang can be dropped at no cost.
 */
final class Gangs {
    /** How long a member may hold the others up. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** The same for one that is fetching, and getting on. */
    private static final Duration FETCHING_PATIENCE = Duration.ofMinutes(10);

    private final Ledger ledger;
    private final Membership membership;
    private final Stock stock;
    private final Checkpoints checkpoints;
    private final Changes changes;

    /** Until when tasks leave out the nodes that held them up, so that other work gets its turn. */
    private final Map<TaskRun, Long> shunningUntilNanos = new LinkedHashMap<>();

    Gangs(
            Ledger ledger,
            Membership membership,
            Stock stock,
            Checkpoints checkpoints,
            Changes changes) {
        this.ledger = ledger;
        this.membership = membership;
        this.stock = stock;
        this.checkpoints = checkpoints;
        this.changes = changes;
    }

    void step(long nowNanos) {
        for (Lease lease : ledger.gangs()) {
            if (lease.isWithdrawn) {
                disband(lease, nowNanos);
            } else if (!lease.hasStarted()) {
                muster(lease, nowNanos);
            } else if (!lease.hasEnded() || lease.gang().failed().findAny().isPresent()) {
                watch(lease, nowNanos);
            }
        }
        for (TaskRun task : List.copyOf(shunningUntilNanos.keySet())) {
            if (nowNanos - requireNonNull(shunningUntilNanos.get(task)) >= 0) {
                shunningUntilNanos.remove(task);
                task.laggards = Set.of();
                changes.disturb();
            }
        }
    }

    private void muster(Lease lease, long nowNanos) {
        MapVersion call = lease.calledIn;
        if (call == null || !lease.task.hasAllInputs()) {
            lease.heldUpSinceNanos = null;
            return;
        }
        List<String> unready =
                lease.nodes().stream()
                        .filter(
                                node ->
                                        !report(node).hasSeen(call)
                                                || !report(node)
                                                        .work()
                                                        .ready()
                                                        .containsKey(lease.id))
                        .toList();
        if (isHeldUpTooLong(lease, unready, nowNanos)) {
            shun(lease.task, unready, nowNanos);
            ledger.release(lease);
        } else if (unready.isEmpty()) {
            lease.peers =
                    lease.nodes().stream()
                            .map(node -> requireNonNull(report(node).work().ready().get(lease.id)))
                            .toList();
            TaskRun task = lease.task;
            Digest checkpoint = checkpoints.toResume(task).map(Asset::digest).orElse(null);
            ledger.convene(
                    task,
                    new Attempt(
                            lease.id,
                            task.id,
                            task.job.record.round(),
                            lease.attemptNumber,
                            lease.mode,
                            lease.members,
                            0,
                            Map.of(),
                            null,
                            checkpoint,
                            task.inputs(),
                            List.of(),
                            ledger.ageSeconds(task.job, nowNanos),
                            0,
                            0,
                            null),
                    nowNanos);
            changes.outdateMap();
        }
    }

    private void watch(Lease lease, long nowNanos) {
        Gang gang = lease.gang();
        lease.culprit = gang.failed().findFirst().orElse(null);
        if (lease.culprit != null) {
            ledger.withdraw(lease);
            return;
        }
        List<String> laggards = new ArrayList<>();
        for (int rank = 0; rank < lease.members.size(); rank++) {
            Attendee node = attendee(lease.members.get(rank).node());
            Attempt part = gang.part(rank).orElse(null);
            // An adopted gang has no word to start on.
            boolean isGone =
                    part == null
                            ? lease.peers.isEmpty() && node.isSeated()
                            : part.output() != null
                                    ? !stock.isHeld(lease.task.outputOf(part))
                                    : node.isCertainlyRidOf(lease.id);
            if (isGone) {
                ledger.revoke(
                        lease,
                        rank,
                        Outcome.failed(
                                Blame.NODE,
                                "the work of rank " + rank + " on " + node.id + " was lost"),
                        nowNanos);
                return;
            }
            if (part == null
                    || (rank == 0 && !gang.shares().isEmpty() && cannotFetch(node.id, lease))) {
                laggards.add(node.id);
            }
        }
        if (isHeldUpTooLong(lease, laggards, nowNanos)) {
            shun(lease.task, laggards, nowNanos);
            ledger.revoke(
                    lease,
                    lease.nodes().indexOf(laggards.get(0)),
                    Outcome.failed(
                            Blame.NODE,
                            String.join(", ", laggards) + " held the gang up for too long"),
                    nowNanos);
        }
    }

    /**
     * Only when every member has answered is it certain that a failure was not the loss of a peer.
     */
    private void disband(Lease lease, long nowNanos) {
        MapVersion withdrawal = lease.recalledIn;
        if (withdrawal == null
                || !lease.nodes().stream()
                        .allMatch(
                                node ->
                                        report(node).hasSeen(withdrawal)
                                                && attendee(node).isCertainlyRidOf(lease.id))) {
            return;
        }
        Attempt first = lease.culprit;
        // An adopted gang may have lost a member to another mapper, so no failure is held against
        // its task.
        if (first != null && !lease.peers.isEmpty()) {
            Attempt culprit = lease.gang().casualty().orElse(first);
            ledger.rule(lease, culprit.rank(), Gang.failureOf(culprit), nowNanos);
        }
        ledger.release(lease);
        lease.task.job.reviewBy(nowNanos);
        changes.disturb();
    }

    private boolean isHeldUpTooLong(Lease lease, List<String> laggards, long nowNanos) {
        if (laggards.isEmpty()) {
            lease.heldUpSinceNanos = null;
            return false;
        }
        long since = Objects.requireNonNullElse(lease.heldUpSinceNanos, nowNanos);
        lease.heldUpSinceNanos = since;
        // One that has just fetched the last of its inputs is about to say that it is ready.
        boolean isFetching =
                laggards.stream()
                                .anyMatch(node -> report(node).work().waits().containsKey(lease.id))
                        && laggards.stream().noneMatch(node -> cannotFetch(node, lease));
        return nowNanos - since >= (isFetching ? FETCHING_PATIENCE : PATIENCE).toNanos();
    }

    private boolean cannotFetch(String node, Lease lease) {
        return attendee(node).cannotFetch(lease.task.job::uses);
    }

    private void shun(TaskRun task, List<String> laggards, long nowNanos) {
        task.laggards = Set.copyOf(laggards);
        shunningUntilNanos.put(task, nowNanos + PATIENCE.toNanos());
        changes.disturb();
    }

    private Report report(String node) {
        return attendee(node).report();
    }

    private Attendee attendee(String node) {
        return membership.find(node).orElseThrow();
    }
}
