package org.orrery.engine.mapper;

import java.util.List;
import java.util.Optional;
import org.orrery.api.model.Digest;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.message.Assignment;

/** Words leases as the assignments of a map. */
final class Orders {
    private final Stock stock;
    private final Checkpoints checkpoints;

    Orders(Stock stock, Checkpoints checkpoints) {
        this.stock = stock;
        this.checkpoints = checkpoints;
    }

    /** Only an assignment that some member may yet start has any use for its sources. */
    Assignment of(Lease lease) {
        TaskRun task = lease.task;
        Attempt attempt = lease.attempt;
        // The members of an adopted gang that have not started have missed the word.
        boolean recalled =
                lease.recalledIn != null
                        || (lease.isGang() && attempt != null && lease.peers.isEmpty());
        List<Assignment.Source> inputs = List.of();
        Optional<Asset> checkpoint = Optional.empty();
        if (!recalled && attempt == null) {
            inputs =
                    task.predecessors.stream()
                            .map(
                                    each ->
                                            task.without.contains(each)
                                                    ? Assignment.Source.LEFT_OUT
                                                    : source(each))
                            .toList();
            checkpoint = checkpoints.toResume(task);
        } else if (!recalled
                && attempt != null
                && lease.isGang()
                && !lease.gang().hasFullyStarted()) {
            inputs = outputs(task, attempt.read());
            checkpoint =
                    Optional.ofNullable(attempt.checkpoint())
                            .map(tree -> Asset.checkpoint(task.job.id, tree));
        }
        boolean readsItems =
                !recalled
                        && task.predecessors.isEmpty()
                        && (attempt == null || (lease.isGang() && !lease.gang().hasFullyStarted()));
        return new Assignment(
                lease.id,
                task.id,
                lease.attemptNumber,
                lease.mode,
                lease.members,
                inputs,
                inputs.isEmpty() ? 0 : lease.pauseSeconds,
                recalled,
                lease.poll,
                checkpoint.map(this::source).orElse(null),
                readsItems ? task.job.batch.portions(stock) : List.of(),
                checkpoints.seenTo(lease),
                muster(lease));
    }

    private Assignment.Muster muster(Lease lease) {
        if (!lease.isGang()) {
            return Assignment.Muster.NONE;
        }
        return new Assignment.Muster(
                lease.calledIn != null,
                lease.peers,
                lease.hasStarted() ? outputs(lease.task, lease.gang().shares()) : List.of());
    }

    private List<Assignment.Source> outputs(TaskRun task, List<Digest> trees) {
        return trees.stream().map(tree -> source(Asset.output(task.job.id, tree))).toList();
    }

    private Assignment.Source source(TaskRun predecessor) {
        if (predecessor.isDone()) {
            return source(predecessor.output());
        }
        // Of two that race, only the mapper can say which has won. Nor can a node tell whether an
        // output that is made again still goes with its reader's other inputs.
        if (predecessor.leases.size() != 1 || predecessor.accepted != null) {
            return Assignment.Source.UNKNOWN;
        }
        Lease maker = predecessor.leases.get(0);
        return new Assignment.Source(null, maker.id, List.of(maker.node()));
    }

    private Assignment.Source source(Asset asset) {
        return new Assignment.Source(asset.digest(), null, stock.holders(asset));
    }
}
