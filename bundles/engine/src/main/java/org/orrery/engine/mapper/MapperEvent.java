package org.orrery.engine.mapper;

import org.orrery.api.message.Report;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Snapshot;

/** What the host tells the mapper. */
public sealed interface MapperEvent {
    /** The message bus has a connection, for the first time or again. */
    record Connected() implements MapperEvent {}

    /** A report arrived; it may be old. */
    record ReportReceived(Report report) implements MapperEvent {}

    /**
     * A job that passed {@link Admission}. An id that is known already is ignored.
     *
     * @param definition the blob that holds {@code job}, in the mapper's own store as its files are
     */
    record JobSubmitted(String id, Job job, Digest definition) implements MapperEvent {}

    /** A user no longer wants a job. */
    record JobCancelled(String id) implements MapperEvent {}

    /** Plans are to come from the scheduler of this name. */
    record SchedulerChosen(String name) implements MapperEvent {}

    /** An operator changed the settings. */
    record SettingsChanged(MapperSettings settings) implements MapperEvent {}

    /**
     * The scheduler's last proposal.
     *
     * @param snapshot as the scheduler saw it, with the estimators' figures
     */
    record PlanProposed(Snapshot snapshot, Plan plan) implements MapperEvent {}

    /** The scheduler is missing, threw, ran out of time or proposed nothing. */
    record PlanningFailed(String reason) implements MapperEvent {}
}
