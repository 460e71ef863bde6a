package org.orrery.protocol.history;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Names;
import org.orrery.api.model.Priority;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.mission.Run;

/**
 * A job's existence, and its end.
 *
 * @param definition the blob that holds the job
 * @param order places it among the open jobs by their acceptance, or among the ended by their end
 * @param round how often a user has had it retried
 * @param ageSeconds the time since its acceptance, or since its end once it has one. Each node adds
 *     the time for which it has held the record, by its own clock. A run's counts from when it was
 *     due
 * @param run null unless a mission started it, and once it has expired
 */
public record JobRecord(
        String id,
        String name,
        Priority priority,
        int tasks,
        Digest definition,
        long order,
        int round,
        double ageSeconds,
        @Nullable End end,
        @Nullable Run run,
        @Nullable String warrant)
        implements Warranted {
    /** Between the two sides of a partition: a cancellation wins, and then a success. */
    private static final List<JobState> ENDINGS =
            List.of(JobState.FAILED, JobState.DONE, JobState.CANCELLED);

    private static final Comparator<JobRecord> PRECEDENCE =
            Comparator.comparingInt(JobRecord::round)
                    .thenComparing(JobRecord::hasExpired)
                    .thenComparing(
                            JobRecord::end,
                            Comparator.nullsFirst(
                                    Comparator.comparingInt(
                                                    (End end) -> ENDINGS.indexOf(end.state()))
                                            .thenComparing(
                                                    end -> Objects.toString(end.archive(), ""))))
                    .thenComparing(job -> job.definition().hex());

    public JobRecord {
        Names.require(id);
    }

    /** The record of a job that a user has just submitted. */
    public static JobRecord submitted(String id, Job job, Digest definition, long order) {
        return new JobRecord(
                id,
                job.name(),
                job.priority(),
                job.tasks().size(),
                definition,
                order,
                0,
                0,
                null,
                null,
                null);
    }

    /** The key of the record of the job {@code id}. */
    public static String keyOf(String id) {
        return "job/" + id;
    }

    @Override
    public String key() {
        return keyOf(id);
    }

    @Override
    public boolean supersedes(Fact known) {
        return PRECEDENCE.compare(this, (JobRecord) known) > 0;
    }

    /** Whether it has no end yet. */
    public boolean isOpen() {
        return end == null;
    }

    /** Whether all that is left of the job is this record, until every node has seen it. */
    public boolean hasExpired() {
        return end != null && end.expired();
    }

    /** Whether any of its tasks may yet run, if only after a retry. */
    public boolean needsFiles() {
        return end == null || (!end.expired() && end.state() != JobState.DONE);
    }

    /** The owner of its definition and its shipped files, which a mission's runs share. */
    public String supplier() {
        return run == null ? id : MissionRecord.keyOf(run.mission());
    }

    /** This record with another age. */
    public JobRecord atAge(double seconds) {
        return new JobRecord(
                id, name, priority, tasks, definition, order, round, seconds, end, run, warrant);
    }

    @Override
    public JobRecord under(@Nullable String seal) {
        return new JobRecord(
                id, name, priority, tasks, definition, order, round, ageSeconds, end, run, seal);
    }

    /** The record of this job's end. */
    public JobRecord ended(End ending, long endOrder) {
        return new JobRecord(
                id,
                name,
                priority,
                tasks,
                definition,
                endOrder,
                round,
                0,
                ending,
                ending.expired() ? null : run,
                null);
    }

    /** The record that opens this ended job again. Its time runs on from where it stopped. */
    public JobRecord retried(long openOrder) {
        return new JobRecord(
                id,
                name,
                priority,
                tasks,
                definition,
                openOrder,
                round + 1,
                requireNonNull(end).seconds(),
                null,
                run,
                null);
    }

    /** The record that lets nodes delete this ended job. */
    public JobRecord expired() {
        End last = requireNonNull(end);
        return ended(new End(last.state(), last.seconds(), last.tasksDone(), null, true), order);
    }

    /**
     * How a job ended.
     *
     * @param seconds from its acceptance
     * @param archive the blob that holds its {@link JobArchive}, if one could be written
     */
    public record End(
            JobState state,
            double seconds,
            int tasksDone,
            @Nullable Digest archive,
            boolean expired) {}
}
