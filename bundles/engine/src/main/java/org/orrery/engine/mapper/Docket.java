package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.orrery.api.model.Job;
import org.orrery.engine.history.History;
import org.orrery.engine.mission.MissionEffect;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.mission.Run;

/**
 * The jobs' records, from a submission to its expiry. Only the jobs whose records are open are in
 * the ledger.
 */
final class Docket {
    /** How long an ended job is kept at least, unless the retention rule's own time is shorter. */
    private static final Duration COLLECTION = Duration.ofMinutes(1);

    private static final long EXPIRY_PERIOD_NANOS = Duration.ofSeconds(5).toNanos();

    /**
     * The ended runs that are kept of each application: so many that were done, and so many that
     * were not.
     */
    private static final int RUNS_KEPT = 20;

    private final History history;
    private final Membership membership;
    private final Stock stock;
    private final Ledger ledger;
    private final Intake intake;
    private final Changes changes;
    private long lastOrder;
    private long expiredAtNanos;

    Docket(
            History history,
            Membership membership,
            Stock stock,
            Ledger ledger,
            Intake intake,
            Changes changes,
            long nowNanos) {
        this.history = history;
        this.membership = membership;
        this.stock = stock;
        this.ledger = ledger;
        this.intake = intake;
        this.changes = changes;
        this.expiredAtNanos = nowNanos;
    }

    /**
     * Takes in a record. Even the node that it came from is briefed on it, since only then does
     * that sync it.
     */
    void learn(JobRecord record, long nowNanos) {
        if (!history.learn(record, null, nowNanos)) {
            return;
        }
        lastOrder = Math.max(lastOrder, record.order());
        stock.prune(record);
        stock.of(record.id()).forEach(changes::touch);
        ledger.job(record.id()).filter(job -> !job.isOf(record)).ifPresent(ledger::close);
        intake.noted(record);
        membership.present().forEach(node -> node.correspondence().hurry());
    }

    void submit(MapperEvent.JobSubmitted submitted, long nowNanos) {
        // Until then the id may be that of a job which some node has yet to tell of.
        if (!membership.hasGathered()) {
            return;
        }
        String id = submitted.id();
        Job job = submitted.job();
        boolean isNew = history.job(id).isEmpty();
        if (isNew) {
            learn(JobRecord.submitted(id, job, submitted.definition(), lastOrder + 1), nowNanos);
        }
        JobRecord record = history.job(id).orElseThrow();
        if (record.needsFiles() && record.definition().equals(submitted.definition())) {
            JobRun.suppliesOf(record, job).keySet().forEach(supply -> credit(supply, nowNanos));
            intake.loaded(Asset.document(id, record.definition()), job);
            if (isNew) {
                intake.open(id, nowNanos);
            }
        }
    }

    /** Accepts a mission's run. */
    void begin(MissionEffect.Begin begin, long nowNanos) {
        Run run = begin.run();
        learn(
                new JobRecord(
                        run.job(),
                        run.name(),
                        begin.priority(),
                        begin.program().tasks(),
                        begin.program().definition(),
                        lastOrder + 1,
                        0,
                        begin.lateSeconds(),
                        null,
                        run,
                        null),
                nowNanos);
    }

    /**
     * Opens an ended job again. What succeeded counts as before, and failures belong to the old
     * round.
     */
    void retry(String id, int round, List<Attempt> attempts, long nowNanos) {
        history.job(id)
                .filter(
                        record ->
                                record.round() == round
                                        && record.run() == null
                                        && !record.isOpen()
                                        && !record.hasExpired()
                                        && requireNonNull(record.end()).state() != JobState.DONE)
                .ifPresent(
                        record -> {
                            learn(record.retried(lastOrder + 1), nowNanos);
                            attempts.forEach(attempt -> history.learn(attempt, null, nowNanos));
                        });
    }

    /** Records a job's end, or the archive of one that has ended. */
    void end(String id, JobRecord.End end, long nowNanos) {
        learn(history.job(id).orElseThrow().ended(end, lastOrder + 1), nowNanos);
    }

    /** The host has put an asset in the store of the mapper's node, which has yet to take it up. */
    void credit(Asset asset, long nowNanos) {
        if (stock.state(asset, membership.self()) == Holding.State.GONE) {
            ledger.note(membership.self(), new Holding(asset, Holding.State.HELD), nowNanos);
            changes.outdateMap();
        }
    }

    /**
     * Applies the retention rule. An expired job's record stays until no member can bring the job
     * back.
     */
    void expire(MapperSettings settings, long nowNanos) {
        if (!membership.hasGathered() || nowNanos - expiredAtNanos < EXPIRY_PERIOD_NANOS) {
            return;
        }
        expiredAtNanos = nowNanos;
        history.expired(membership.syncedByAll(), null).forEach(history::forget);
        List<JobRecord> latestFirst =
                history.jobs(nowNanos).stream()
                        .filter(job -> !job.isOpen())
                        .sorted(Comparator.comparingLong(JobRecord::order).reversed())
                        .toList();
        Map<List<Object>, Integer> counts = new HashMap<>();
        for (JobRecord job : latestFirst) {
            List<Object> kind =
                    job.run() == null
                            ? List.of()
                            : List.of(
                                    job.name(), requireNonNull(job.end()).state() == JobState.DONE);
            int place = counts.merge(kind, 1, Integer::sum);
            // However many jobs end at once, those who wait for them get time to collect the
            // results.
            boolean isSurplus =
                    job.run() != null
                            ? place > RUNS_KEPT
                            : place > settings.keepJobs()
                                    && job.ageSeconds() >= COLLECTION.toSeconds();
            if (isSurplus || job.ageSeconds() >= settings.keepFor().toSeconds()) {
                learn(job.expired(), nowNanos);
            }
        }
    }
}
