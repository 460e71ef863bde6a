package org.orrery.engine.executor;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.message.AssignmentMap;

/** Keeps a node's holdings true to its store and to the map, and has the rest deleted. */
final class Storekeeper {
    /** From an asset's release to its deletion, so that one sweep serves many. */
    private static final long SOON_NANOS = Duration.ofSeconds(15).toNanos();

    /** Between sweeps when the disk is full. */
    private static final long URGENT_NANOS = Duration.ofSeconds(2).toNanos();

    /** Between sweeps otherwise, for uploads and transfers that were given up. */
    private static final long ROUTINE_NANOS = Duration.ofMinutes(10).toNanos();

    /** The least time between audits, however many peers ask for what is not here. */
    private static final long AUDIT_NANOS = Duration.ofSeconds(1).toNanos();

    private final Diary diary;
    private final Supplies supplies;
    private boolean inDoubt = true;
    private boolean auditing;
    private long auditedAtNanos;
    private long sweptAtNanos;
    private @Nullable Long releasedAtNanos;

    Storekeeper(Diary diary, Supplies supplies, long nowNanos) {
        this.diary = diary;
        this.supplies = supplies;
        this.auditedAtNanos = nowNanos - AUDIT_NANOS;
        this.sweptAtNanos = nowNanos;
        this.releasedAtNanos = nowNanos;
    }

    /** Corrects a mapper that sends others here for what this node never had, or has dropped. */
    void check(LocalMap map, long nowNanos) {
        for (Asset asset : map.credited()) {
            if (diary.holding(asset) == Holding.State.GONE) {
                diary.lose(asset, nowNanos);
            }
        }
    }

    /** Works towards the holdings that the map asks for, as part of a pass. */
    void copy(LocalMap map, long nowNanos) {
        for (AssignmentMap.Copy copy : map.copies()) {
            Asset asset = copy.holding().asset();
            Holding.State asked = copy.holding().state();
            if (asked == Holding.State.GONE) {
                diary.lose(asset, nowNanos);
            } else if (diary.holding(asset).compareTo(asked) < 0
                    && diary.history().isOfUse(copy.holding())
                    && supplies.want(
                            new Cargo.Copy(asset.digest(), asset.isTree()),
                            asset,
                            copy.holders())) {
                if (asked == Holding.State.KEPT) {
                    diary.keep(asset, nowNanos);
                } else {
                    diary.hold(asset, nowNanos);
                }
            }
        }
    }

    void doubt() {
        inDoubt = true;
        supplies.doubt();
    }

    void audited(List<Asset> missing, long nowNanos) {
        auditing = false;
        missing.forEach(asset -> diary.lose(asset, nowNanos));
    }

    /**
     * Asks for an audit or a sweep, if one is due.
     *
     * @param hasMap until then, nothing says which transfers of an earlier boot are to go on
     */
    void tend(
            Collection<Execution> executions,
            boolean diskIsFull,
            boolean hasMap,
            long nowNanos,
            List<ExecutorEffect> effects) {
        if (inDoubt && !auditing && nowNanos - auditedAtNanos >= AUDIT_NANOS) {
            inDoubt = false;
            auditing = true;
            auditedAtNanos = nowNanos;
            effects.add(new ExecutorEffect.Audit(diary.assets(nowNanos)));
        }
        if (diary.takeReleased() && releasedAtNanos == null) {
            releasedAtNanos = nowNanos;
        }
        if (nowNanos - sweptAtNanos >= (diskIsFull ? URGENT_NANOS : ROUTINE_NANOS)
                || (hasMap
                        && releasedAtNanos != null
                        && nowNanos - releasedAtNanos >= SOON_NANOS)) {
            sweptAtNanos = nowNanos;
            releasedAtNanos = null;
            effects.add(sweep(executions, diskIsFull, nowNanos));
        }
    }

    private ExecutorEffect sweep(
            Collection<Execution> executions, boolean diskIsFull, long nowNanos) {
        Set<Digest> trees = new HashSet<>();
        Set<Digest> blobs = new HashSet<>();
        Set<String> jobs = new HashSet<>(diary.history().jobIds());
        diary.assets(nowNanos)
                .forEach(asset -> (asset.isTree() ? trees : blobs).add(asset.digest()));

        Predicate<Asset> mayBeWanted =
                asset ->
                        !diskIsFull
                                && diary.history().isOfUse(new Holding(asset, Holding.State.HELD));
        for (Cargo cargo : supplies.worthKeeping(mayBeWanted).toList()) {
            boolean isTree =
                    cargo instanceof Cargo.Files
                            || (cargo instanceof Cargo.Copy copy && copy.isTree());
            (isTree ? trees : blobs).add(cargo.digest());
        }
        // A node that has been away may ask for these at any time.
        List<Rollout> rollouts = diary.history().rollouts();
        Stream.concat(Rollout.inForce(rollouts).stream(), rollouts.stream().filter(Rollout::isOpen))
                .flatMap(rollout -> Stream.ofNullable(rollout.upgrade().file()))
                .forEach(file -> blobs.add(file.digest()));
        for (Execution execution : executions) {
            execution.mounted().forEach(trees::add);
            jobs.add(execution.attempt().task().job());
        }
        return new ExecutorEffect.Collect(trees, blobs, jobs);
    }
}
