package org.orrery.engine.mapper;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.engine.history.History;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.JobArchive;
import org.orrery.protocol.history.JobRecord;

/**
 * Ends jobs, in an order that no loss can undo: the results are on two nodes, then the archive that
 * lists them, then the record that names the archive. Only then do users see the end. A
 * cancellation is recorded at once, and its archive follows.
 */
final class Closer {

    private static final long RETRY_NANOS = Duration.ofSeconds(1).toNanos();

    private final History history;
    private final Membership membership;
    private final Ledger ledger;
    private final Docket docket;
    private final Keeper keeper;
    private final JobViews views;
    private final MissionDesk missions;
    private final Map<String, Closing> closings = new LinkedHashMap<>();
    private long tickets;

    Closer(
            History history,
            Membership membership,
            Ledger ledger,
            Docket docket,
            Keeper keeper,
            JobViews views,
            MissionDesk missions) {
        this.missions = missions;
        this.history = history;
        this.membership = membership;
        this.ledger = ledger;
        this.docket = docket;
        this.keeper = keeper;
        this.views = views;
    }

    /** The end of a job that this mapper is still making safe. */
    Optional<Closing> closing(String id) {
        return Optional.ofNullable(closings.get(id)).filter(this::isInForce);
    }

    /** Cancels an open job, and returns the leases that it had. */
    List<Lease> cancel(String id, long nowNanos) {
        if (history.job(id).filter(JobRecord::isOpen).isEmpty()) {
            return List.of();
        }
        JobRun job = ledger.job(id).orElse(null);
        List<Lease> leases =
                ledger.leases().stream().filter(lease -> lease.task.job.id.equals(id)).toList();
        Closing closing =
                job == null
                        ? new Closing(
                                history.job(id, nowNanos),
                                new JobArchive(
                                        JobViews.bare(
                                                history.job(id, nowNanos),
                                                JobState.CANCELLED,
                                                null),
                                        history.of(id, Attempt.class)),
                                0,
                                0)
                        : begin(job, JobState.CANCELLED, nowNanos);
        closings.put(id, closing);
        docket.end(id, closing.end(), nowNanos);
        return leases;
    }

    void archived(long ticket, Digest blob, long nowNanos) {
        awaiting(ticket)
                .ifPresent(
                        closing -> {
                            closing.blob = blob;
                            closing.failure = null;
                            docket.credit(Asset.document(closing.record.id(), blob), nowNanos);
                        });
    }

    void archivingFailed(long ticket, String reason, long nowNanos) {
        awaiting(ticket)
                .ifPresent(
                        closing -> {
                            closing.ticket = 0;
                            closing.failure = reason;
                            closing.failedAtNanos = nowNanos;
                        });
    }

    void step(long nowNanos, List<MapperEffect> effects) {
        closings.values()
                .removeIf(
                        closing ->
                                !isInForce(closing)
                                        || (isRecorded(closing)
                                                && membership.isSafe(closing.record.key())));
        for (JobRun job : ledger.jobs()) {
            if (job.count(Verdict.OPEN) == 0
                    && !closings.containsKey(job.id)
                    && keeper.areSafe(job, nowNanos)) {
                boolean isDone =
                        job.tasks().stream().allMatch(task -> task.isDone() || !task.isResult());
                if (missions.mayEnd(job, isDone)) {
                    closings.put(
                            job.id, begin(job, isDone ? JobState.DONE : JobState.FAILED, nowNanos));
                }
            }
        }
        closings.values().stream()
                .filter(closing -> !isRecorded(closing))
                .toList()
                .forEach(closing -> advance(closing, nowNanos, effects));
    }

    private Closing begin(JobRun job, JobState ending, long nowNanos) {
        JobRecord record = history.job(job.id, nowNanos);
        List<Attempt> attempts =
                ending == JobState.DONE ? List.of() : history.of(job.id, Attempt.class);
        return new Closing(
                record,
                new JobArchive(views.of(job, record, ending, null, nowNanos), attempts),
                job.count(Verdict.DONE),
                job.revision());
    }

    private void advance(Closing closing, long nowNanos, List<MapperEffect> effects) {
        String id = closing.record.id();
        if (closing.blob != null) {
            Asset archive = Asset.document(id, closing.blob);
            if (keeper.isSafe(archive, nowNanos)
                    && ledger.job(id).stream().allMatch(job -> keeper.areSafe(job, nowNanos))) {
                docket.end(id, closing.end(), nowNanos);
            } else if (keeper.isLost(archive)) {
                closing.blob = null;
                closing.ticket = 0;
            }
        } else if (closing.ticket == 0
                && (closing.failure == null || nowNanos - closing.failedAtNanos >= RETRY_NANOS)) {
            closing.ticket = ++tickets;
            effects.add(new MapperEffect.Archive(closing.ticket, closing.archive));
        }
    }

    /**
     * An output may be lost meanwhile, or the other side of a partition may have ended the job too.
     */
    private boolean isInForce(Closing closing) {
        JobRecord known = history.job(closing.record.id()).orElse(null);
        if (known == null || known.round() != closing.record.round()) {
            return false;
        }
        JobRecord.End end = known.end();
        if (end == null) {
            return ledger.job(known.id())
                    .filter(job -> job.isOf(closing.record) && job.revision() == closing.revision)
                    .isPresent();
        }
        return !end.expired()
                && end.state() == closing.archive.view().state()
                && (end.archive() == null || end.archive().equals(closing.blob));
    }

    private boolean isRecorded(Closing closing) {
        return history.job(closing.record.id())
                .map(JobRecord::end)
                .map(JobRecord.End::archive)
                .isPresent();
    }

    private Optional<Closing> awaiting(long ticket) {
        return closings.values().stream().filter(closing -> closing.ticket == ticket).findFirst();
    }

    /** A job on the way to its end. */
    static final class Closing {
        final JobRecord record;
        final JobArchive archive;
        private final int tasksDone;
        private final long revision;

        /** Why the archive could not be written, if it could not. */
        @Nullable String failure;

        private long failedAtNanos;
        private long ticket;
        private @Nullable Digest blob;

        Closing(JobRecord record, JobArchive archive, int tasksDone, long revision) {
            this.record = record;
            this.archive = archive;
            this.tasksDone = tasksDone;
            this.revision = revision;
        }

        private JobRecord.End end() {
            return new JobRecord.End(
                    archive.view().state(), archive.view().seconds(), tasksDone, blob, false);
        }
    }
}
