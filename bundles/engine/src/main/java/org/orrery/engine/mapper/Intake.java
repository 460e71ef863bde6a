package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Job;
import org.orrery.engine.history.History;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Checkpoint;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.mission.Application;
import org.orrery.protocol.mission.Run;

/**
 * Takes up open jobs that the mapper knows only by their records, and seats nodes. It opens such a
 * job once every node has said what it is running, so that nothing is started twice, and seats a
 * node once its work has been weighed, so that nothing is stopped in vain.
 */
final class Intake {
    private static final long RETRY_NANOS = Duration.ofSeconds(1).toNanos();

    private final History history;
    private final Membership membership;
    private final Stock stock;
    private final Ledger ledger;
    private final Checkpoints checkpoints;
    private final Map<String, Pending> pending = new LinkedHashMap<>();

    /** The jobs of missions' applications, which are read once for all their runs. */
    private final Map<Asset, Job> templates = new HashMap<>();

    Intake(
            History history,
            Membership membership,
            Stock stock,
            Ledger ledger,
            Checkpoints checkpoints) {
        this.checkpoints = checkpoints;
        this.history = history;
        this.membership = membership;
        this.stock = stock;
        this.ledger = ledger;
    }

    /** A job has a new record, and is not in the ledger. */
    void noted(JobRecord record) {
        if (record.isOpen()) {
            Pending entry = new Pending(record);
            entry.job = templates.get(entry.definition);
            pending.put(record.id(), entry);
        } else {
            pending.remove(record.id());
        }
    }

    void loaded(Asset definition, Job job) {
        awaiting(definition).forEach(entry -> entry.job = job);
        templates.put(definition, job);
        templates
                .keySet()
                .removeIf(
                        each ->
                                history.missions().recordOf(each).isEmpty()
                                        || !history.isOfUse(new Holding(each, Holding.State.HELD)));
    }

    void failed(Asset definition, String reason, long nowNanos) {
        awaiting(definition)
                .forEach(
                        entry -> {
                            entry.isLoading = false;
                            entry.failure = reason;
                            entry.failedAtNanos = nowNanos;
                        });
    }

    /** Hands a job whose definition is here to the ledger. */
    void open(String id, long nowNanos) {
        Pending entry = requireNonNull(pending.remove(id));
        Job job = requireNonNull(entry.job);
        JobRecord record = history.job(id).orElseThrow();
        Run run = record.run();
        ledger.open(
                run == null
                        ? new JobRun(record, job)
                        : new JobRun(
                                record,
                                job,
                                batchOf(entry).orElseThrow(),
                                history.missions()
                                        .record(run.mission())
                                        .flatMap(
                                                known ->
                                                        known.mission()
                                                                .application(run.application()))
                                        .map(Application::deadlineSeconds)
                                        .orElse(null)),
                nowNanos);
        history.of(id, Checkpoint.class).forEach(checkpoints::note);
    }

    /** The open jobs that are not in the ledger. */
    Set<String> pending() {
        return pending.keySet();
    }

    /** Why an open job is not in the ledger. */
    String whyNotOpen(String id) {
        return isStuck(id) && requireNonNull(pending.get(id)).job == null
                ? "cannot fetch the job's definition: " + requireNonNull(pending.get(id)).failure
                : "the mapper is asking the nodes how far the job has got";
    }

    /**
     * Whether the definition of a job that is not in the ledger has been sought in vain, or its
     * items are unknown.
     */
    boolean isStuck(String id) {
        Pending entry = requireNonNull(pending.get(id));
        return (entry.job == null && entry.failure != null) || batchOf(entry).isEmpty();
    }

    /** Whether a job is about to be opened. */
    boolean isBusy() {
        return pending.keySet().stream().anyMatch(id -> !isStuck(id));
    }

    void step(long nowNanos, List<MapperEffect> effects) {
        if (!membership.hasGathered()) {
            return;
        }
        for (Pending entry : List.copyOf(pending.values())) {
            if (entry.job != null) {
                if (membership.isSettled(nowNanos) && batchOf(entry).isPresent()) {
                    open(entry.record.id(), nowNanos);
                }
            } else if (!entry.isLoading
                    && (entry.failure == null || nowNanos - entry.failedAtNanos >= RETRY_NANOS)) {
                entry.isLoading = true;
                effects.add(new MapperEffect.Load(entry.definition, stock.peers(entry.definition)));
            }
        }
        for (Attendee node : membership.present()) {
            if (!node.isSeated()
                    && node.correspondence().isCurrent()
                    && weigh(node, nowNanos)
                    && node.standing == Attendee.Standing.HALTED) {
                membership.seat(node);
            }
        }
    }

    /** Offers the ledger what a node is running, and says whether that was all of it. */
    private boolean weigh(Attendee node, long nowNanos) {
        boolean isAll = true;
        for (Map.Entry<String, Double> running : node.report().work().running().entrySet()) {
            Attempt attempt =
                    history.find(Attempt.keyOf(running.getKey(), node.id), Attempt.class)
                            .filter(each -> each.outcome() == null)
                            .orElse(null);
            if (attempt != null && pending.containsKey(attempt.task().job())) {
                isAll = false;
            } else if (attempt != null && node.weighed.add(attempt.assignment())) {
                ledger.adopt(attempt, running.getValue(), nowNanos);
            }
        }
        return isAll;
    }

    private List<Pending> awaiting(Asset definition) {
        return pending.values().stream()
                .filter(entry -> entry.definition.equals(definition))
                .toList();
    }

    private Optional<Batch> batchOf(Pending entry) {
        Run run = entry.record.run();
        return run == null ? Optional.of(Batch.NONE) : Batch.of(run.items(), history.missions());
    }

    private static final class Pending {
        final JobRecord record;
        final Asset definition;
        @Nullable Job job;
        boolean isLoading;
        @Nullable String failure;
        long failedAtNanos;

        Pending(JobRecord record) {
            this.record = record;
            this.definition = Asset.document(record.supplier(), record.definition());
        }
    }
}
