package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.orrery.api.adapter.Blame;
import org.orrery.api.model.Device;
import org.orrery.api.model.Digest;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Checkpoint;

/** Decides which checkpoints are worth keeping, and which one a task resumes from. */
final class Checkpoints {
    private final Stock stock;
    private final Ledger ledger;
    private final Changes changes;

    /** Those of the open tasks that have any. */
    private final Map<TaskRun, Map<String, Checkpoint>> byTask = new LinkedHashMap<>();

    private Set<Asset> useful = Set.of();
    private final Set<Asset> spent = new LinkedHashSet<>();

    /** For each running attempt, the serial of the last that needs nothing more. */
    private Map<String, Long> seenTo = Map.of();

    Checkpoints(Stock stock, Ledger ledger, Changes changes) {
        this.stock = stock;
        this.ledger = ledger;
        this.changes = changes;
    }

    void note(Checkpoint checkpoint) {
        ledger.task(checkpoint.task())
                .ifPresent(
                        task -> {
                            byTask.computeIfAbsent(task, key -> new HashMap<>())
                                    .put(checkpoint.key(), checkpoint);
                            spent.add(checkpoint.asset());
                            if (task.isWaiting()) {
                                changes.outdateMap();
                            }
                        });
    }

    /** Keeps each task's newest checkpoints, back to one that would outlast the loss of a node. */
    void step(Predicate<Asset> isSafe) {
        byTask.keySet()
                .removeIf(
                        task -> !task.isOpen() || !ledger.task(task.id).equals(Optional.of(task)));
        Set<Asset> wanted = new LinkedHashSet<>();
        Map<String, Long> serials = new HashMap<>();
        for (TaskRun task : byTask.keySet()) {
            boolean isCovered = false;
            for (Checkpoint each : newestFirst(task)) {
                boolean isHeld = stock.isHeld(each.asset());
                if (isCovered || !isHeld || isSafe.test(each.asset())) {
                    serials.merge(each.assignment(), each.serial(), Math::max);
                }
                if (!isCovered) {
                    wanted.add(each.asset());
                    isCovered = isHeld && isSafe.test(each.asset()) && isTrusted(task, each);
                }
            }
        }
        wanted.stream().filter(asset -> !useful.contains(asset)).forEach(changes::touch);
        if (!wanted.equals(useful) || !serials.equals(seenTo)) {
            changes.settle();
        }
        spent.addAll(useful);
        spent.removeIf(asset -> wanted.contains(asset) || !stock.isHeld(asset));
        useful = wanted;
        seenTo = serials;
    }

    boolean isUseful(Asset asset) {
        return useful.contains(asset);
    }

    /** Those that some node in reach should delete. */
    Set<Asset> spent() {
        return spent;
    }

    long seenTo(Lease lease) {
        return seenTo.getOrDefault(lease.id, 0L);
    }

    /** The newest in reach that was made from the very inputs that the task would now be given. */
    Optional<Asset> toResume(TaskRun task) {
        if (!byTask.containsKey(task) || !task.hasAllInputs()) {
            return Optional.empty();
        }
        List<Digest> inputs = task.inputs();
        return newestFirst(task).stream()
                .filter(
                        each ->
                                stock.isHeld(each.asset())
                                        && isTrusted(task, each)
                                        && attempt(task, each).read().equals(inputs))
                .map(Checkpoint::asset)
                .findFirst();
    }

    /** How much of a running attempt's work no checkpoint holds. */
    double unsavedSeconds(Lease lease, long nowNanos) {
        double saved =
                byTask.getOrDefault(lease.task, Map.of()).values().stream()
                        .filter(each -> each.assignment().equals(lease.id))
                        .mapToDouble(Checkpoint::seconds)
                        .max()
                        .orElse(0);
        return Math.max(0, lease.elapsedSeconds(nowNanos) - saved);
    }

    private List<Checkpoint> newestFirst(TaskRun task) {
        return requireNonNull(byTask.get(task)).values().stream()
                .filter(each -> task.attempt(each.assignment()).isPresent())
                .sorted(
                        Comparator.comparingInt((Checkpoint each) -> attempt(task, each).number())
                                .thenComparing(Checkpoint::assignment)
                                .thenComparingLong(Checkpoint::serial)
                                .reversed())
                .toList();
    }

    /**
     * What was made with an FPGA counts only once every member has ended, and so has had its device
     * checked.
     */
    private static boolean isTrusted(TaskRun task, Checkpoint checkpoint) {
        Attempt attempt = attempt(task, checkpoint);
        if (attempt.members().stream()
                .noneMatch(
                        member -> member.resources().devices().getOrDefault(Device.FPGA, 0) > 0)) {
            return true;
        }
        Collection<Attempt> parts = task.parts(attempt);
        return parts.size() == attempt.members().size()
                && parts.stream()
                        .map(Attempt::outcome)
                        .allMatch(
                                end ->
                                        end != null
                                                && (end.blame() == Blame.NOBODY
                                                        || end.blame() == Blame.TASK));
    }

    private static Attempt attempt(TaskRun task, Checkpoint checkpoint) {
        return task.attempt(checkpoint.assignment()).orElseThrow();
    }
}
