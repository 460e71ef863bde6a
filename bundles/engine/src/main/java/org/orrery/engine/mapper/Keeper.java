package org.orrery.engine.mapper;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.engine.history.History;
import org.orrery.engine.membership.Charter;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.Holding.State;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.message.AssignmentMap.Copy;

/**
 * Decides which nodes should have which assets: two copies of all that cannot be made again, none
 * only on a draining node, no spent one on a full disk, and one on a third node where two cannot
 * reach each other.
 */
final class Keeper {
    /** Copies that one map asks for. The rest follow as those are made. */
    private static final int MAX_COPIES = 128;

    private final Charter charter;
    private final History history;
    private final Membership membership;
    private final Stock stock;
    private final Ledger ledger;
    private final Checkpoints checkpoints;
    private final Changes changes;

    private final Backlog unsafe = new Backlog();

    private final Map<Asset, Trouble> troubles = new LinkedHashMap<>();
    private @Nullable Long repairAtNanos;

    Keeper(
            Charter charter,
            History history,
            Membership membership,
            Stock stock,
            Ledger ledger,
            Checkpoints checkpoints,
            Changes changes) {
        this.checkpoints = checkpoints;
        this.charter = charter;
        this.history = history;
        this.membership = membership;
        this.stock = stock;
        this.ledger = ledger;
        this.changes = changes;
    }

    /** Whether an asset is kept on two nodes, or on one because no other can take it. */
    boolean isSafe(Asset asset, long nowNanos) {
        List<Attendee> keepers = keepers(asset);
        long kept =
                keepers.stream().filter(node -> stock.state(asset, node.id) == State.KEPT).count();
        if (kept >= 2 || kept == 0 || kept == keepers.size()) {
            return kept > 0;
        }
        Trouble trouble = troubles.get(asset);
        return trouble != null
                && nowNanos - trouble.sinceNanos() >= charter.regroup().toNanos()
                && keepers.stream().filter(node -> trouble.nodes().contains(node.id)).count()
                        >= keepers.size() - kept;
    }

    /** The same of all a job's results. While some are being copied, the answer is quick. */
    boolean areSafe(JobRun job, long nowNanos) {
        return Stream.concat(
                        unsafe.outputsOf(job.id).stream().filter(job.results::contains),
                        job.results.stream())
                .allMatch(result -> isSafe(result, nowNanos));
    }

    /** Whether some node cannot fetch an asset from the holders that it has been told of. */
    boolean isTroubled(Asset asset) {
        return troubles.containsKey(asset);
    }

    boolean isLost(Asset asset) {
        return !stock.isHeld(asset);
    }

    /** How many of a draining node's assets would be missed if it were switched off now. */
    int toHandOver(String node) {
        Set<Asset> needed = new HashSet<>();
        ledger.jobs().forEach(job -> needed.addAll(job.unspent()));
        return (int)
                stock.owners().stream()
                        .flatMap(job -> stock.of(job).stream())
                        .filter(asset -> stock.state(asset, node) != State.GONE)
                        .filter(
                                asset ->
                                        isPrecious(asset)
                                                ? !isKeptElsewhere(asset)
                                                : needed.contains(asset) && isStranded(asset))
                        .count();
    }

    /** Notes what a node keeps failing to fetch. */
    void heard(Attendee node, long nowNanos) {
        for (Asset asset : node.report().work().unreachable()) {
            if (troubles.computeIfAbsent(asset, key -> new Trouble(nowNanos, new HashSet<>()))
                    .nodes()
                    .add(node.id)) {
                changes.outdateMap();
            }
        }
    }

    /** Takes in what the step has changed. */
    void step(long nowNanos) {
        for (Asset asset : changes.touched()) {
            if (troubles.containsKey(asset)) {
                // There is a new holder to try.
                changes.outdateMap();
            }
            boolean isNewlyUnsafe =
                    !unsafe.contains(asset) && isWanting(asset, nowNanos) && unsafe.add(asset);
            if (isNewlyUnsafe && asset.kind() == Asset.Kind.ITEMS) {
                // A commit waits for this copy.
                changes.outdateMap();
            } else if (unsafe.contains(asset) || isAnyNodeClosed()) {
                changes.settle();
            }
        }
        if (changes.isRegrouped()) {
            troubles.clear();
            // A node that is only out of range for a moment is no reason to copy a week's results.
            long soonest = isAnyNodeClosed() ? nowNanos : nowNanos + charter.regroup().toNanos();
            repairAtNanos =
                    repairAtNanos == null || soonest - repairAtNanos < 0 ? soonest : repairAtNanos;
            stock.owners().stream()
                    .filter(this::isUnfinished)
                    .forEach(job -> inspect(job, nowNanos));
        }
        if (repairAtNanos != null && nowNanos - repairAtNanos >= 0) {
            repairAtNanos = null;
            stock.owners().forEach(job -> inspect(job, nowNanos));
        }
    }

    /** The holdings that should change, most urgent first. */
    List<Copy> copies(long nowNanos) {
        List<Copy> copies = new ArrayList<>();
        Set<Asset> awaited = relay(copies);
        // A user waits for a submission or an end, and for no repair.
        List<Asset> urgent =
                unsafe.head(MAX_COPIES, this::isUnfinished, asset -> isWanting(asset, nowNanos));
        troubles.entrySet()
                .removeIf(
                        each ->
                                !unsafe.contains(each.getKey())
                                        && !awaited.contains(each.getKey())
                                        && !isGivenUp(each.getKey(), nowNanos));
        urgent.forEach(asset -> secure(asset, copies));
        membership.present().stream()
                .filter(node -> !node.isOpen())
                .forEach(node -> relieve(node, copies));
        for (Asset asset : checkpoints.spent()) {
            stock.holders(asset)
                    .forEach(
                            node ->
                                    copies.add(
                                            new Copy(
                                                    node,
                                                    new Holding(asset, State.GONE),
                                                    List.of())));
        }
        return copies.stream().distinct().limit(MAX_COPIES).toList();
    }

    private void inspect(String job, long nowNanos) {
        for (Asset asset : stock.of(job)) {
            if (isWanting(asset, nowNanos) && unsafe.add(asset)) {
                changes.outdateMap();
            }
        }
    }

    private boolean isWanting(Asset asset, long nowNanos) {
        return isPrecious(asset) && !isLost(asset) && !isSafe(asset, nowNanos);
    }

    private void secure(Asset asset, List<Copy> copies) {
        keepers(asset).stream()
                .sorted(preference(asset))
                .limit(2)
                .filter(node -> stock.state(asset, node.id) != State.KEPT)
                .forEach(node -> copies.add(copy(node, asset, State.KEPT)));
    }

    /**
     * Has a third node fetch what a task's node cannot, and returns the assets that are waited for
     * so.
     */
    private Set<Asset> relay(List<Copy> copies) {
        Set<Asset> awaited = new LinkedHashSet<>();
        for (Attendee node : membership.present()) {
            node.report().work().unreachable().stream()
                    .filter(
                            asset ->
                                    !isLost(asset)
                                            && ledger.leases().stream()
                                                    .anyMatch(
                                                            lease ->
                                                                    (!lease.hasStarted()
                                                                                    || lease
                                                                                            .isGang())
                                                                            && lease.involves(
                                                                                    node.id)
                                                                            && lease.task.job.uses(
                                                                                    asset)))
                    .forEach(awaited::add);
        }
        for (Asset asset : awaited) {
            newHolder(asset)
                    .filter(node -> !hasFailed(node, asset))
                    .ifPresent(node -> copies.add(copy(node, asset, State.HELD)));
        }
        return awaited;
    }

    /** Moves what is needed off a draining node, or clears what is not from a full one. */
    private void relieve(Attendee node, List<Copy> copies) {
        for (JobRun job : ledger.jobs()) {
            Set<Asset> unspent = job.unspent();
            if (node.offer.draining()) {
                unspent.stream()
                        .filter(
                                asset ->
                                        !isPrecious(asset)
                                                && stock.state(asset, node.id) != State.GONE
                                                && isStranded(asset))
                        .limit(MAX_COPIES)
                        .forEach(
                                asset ->
                                        newHolder(asset)
                                                .ifPresent(
                                                        heir ->
                                                                copies.add(
                                                                        copy(
                                                                                heir,
                                                                                asset,
                                                                                State.HELD))));
            } else {
                job.tasks().stream()
                        .filter(TaskRun::isDone)
                        .map(TaskRun::output)
                        .filter(
                                asset ->
                                        !unspent.contains(asset)
                                                && stock.state(asset, node.id) != State.GONE)
                        .limit(MAX_COPIES)
                        .forEach(asset -> copies.add(copy(node, asset, State.GONE)));
            }
        }
    }

    private Optional<Attendee> newHolder(Asset asset) {
        return membership.present().stream()
                .filter(node -> node.isOpen() && stock.state(asset, node.id) == State.GONE)
                .min(preference(asset));
    }

    /** The nodes whose copies count. A draining one does only if there is no other. */
    private List<Attendee> keepers(Asset asset) {
        List<Attendee> able =
                membership.present().stream()
                        .filter(node -> node.isOpen() || stock.state(asset, node.id) != State.GONE)
                        .toList();
        List<Attendee> staying = able.stream().filter(node -> !node.offer.draining()).toList();
        return staying.isEmpty() ? able : staying;
    }

    /**
     * Those that have it already come first, and then the candidates, near which a job can go on.
     */
    private Comparator<Attendee> preference(Asset asset) {
        return Comparator.comparing(
                        (Attendee node) -> stock.state(asset, node.id), Comparator.reverseOrder())
                .thenComparing(node -> hasFailed(node, asset))
                .thenComparingInt(node -> membership.rank(node.id));
    }

    private Copy copy(Attendee node, Asset asset, State state) {
        return new Copy(
                node.id,
                new Holding(asset, state),
                state == State.GONE ? List.of() : stock.holders(asset));
    }

    private boolean isPrecious(Asset asset) {
        JobRecord record = history.job(asset.owner()).filter(job -> !job.hasExpired()).orElse(null);
        if (record == null) {
            return history.missions().recordOf(asset).isPresent()
                    ? history.isOfUse(new Holding(asset, State.KEPT))
                    : history.missions()
                            .lotOf(asset)
                            .filter(lot -> lot.maker() != null || isOnDrainingNode(asset))
                            .isPresent();
        }
        JobRecord.End end = record.end();
        return switch (asset.kind()) {
            case DOCUMENT, ITEMS -> true;
            case FILES -> record.needsFiles();
            case CHECKPOINT -> checkpoints.isUseful(asset);
            case OUTPUT ->
                    end == null
                            ? ledger.job(asset.owner())
                                    .filter(job -> job.results.contains(asset))
                                    .isPresent()
                            : stock.wasKept(asset);
        };
    }

    /**
     * Items stay where they arrived until a run needs them, unless that node is to be switched off.
     */
    private boolean isOnDrainingNode(Asset asset) {
        return membership.present().stream()
                .anyMatch(
                        node -> node.offer.draining() && stock.state(asset, node.id) != State.GONE);
    }

    /** Whether an owner is other than a job that has ended and has its archive. */
    private boolean isUnfinished(String job) {
        return history.job(job).map(JobRecord::end).map(JobRecord.End::archive).isEmpty();
    }

    private boolean isKeptElsewhere(Asset asset) {
        return !unsafe.contains(asset)
                && membership.present().stream()
                        .anyMatch(
                                node ->
                                        !node.offer.draining()
                                                && stock.state(asset, node.id) == State.KEPT);
    }

    private boolean isStranded(Asset asset) {
        return membership.present().stream()
                .noneMatch(
                        node ->
                                !node.offer.draining()
                                        && stock.state(asset, node.id) != State.GONE);
    }

    /**
     * Whether an asset of an unfinished job is safe only for want of a second node that can fetch
     * it.
     */
    private boolean isGivenUp(Asset asset, long nowNanos) {
        return isUnfinished(asset.owner()) && isPrecious(asset) && isSafe(asset, nowNanos);
    }

    private boolean hasFailed(Attendee node, Asset asset) {
        Trouble trouble = troubles.get(asset);
        return trouble != null && trouble.nodes().contains(node.id);
    }

    private boolean isAnyNodeClosed() {
        return membership.all().stream().anyMatch(node -> node.isPresent() && !node.isOpen());
    }

    /** The nodes that have failed to fetch an asset, and when the first did. */
    private record Trouble(long sinceNanos, Set<String> nodes) {}
}
