package org.orrery.engine.mapper;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Profile;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Snapshot;
import org.orrery.engine.membership.Charter;
import org.orrery.engine.mission.Listing;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.mission.Mission;
import org.orrery.protocol.mission.Run;
import org.orrery.protocol.model.Upgrade;

/** What the host tells the mapper. */
public sealed interface MapperEvent {
    /** The message bus has gained a connection, or lost its last. */
    record ConnectionChanged(boolean connected) implements MapperEvent {}

    /** The cluster has other candidates, or has shut a node out. */
    record CharterChanged(Charter charter) implements MapperEvent {}

    /** A report or a will arrived. It may be old. */
    record Received(Message message) implements MapperEvent {}

    /**
     * A job that passed {@link Admission}. If the id is known, this only says where the files are.
     *
     * @param definition the blob that holds {@code job}, in the mapper's own store as its files are
     */
    record JobSubmitted(String id, Job job, Digest definition) implements MapperEvent {}

    /** A user no longer wants a job. */
    record JobCancelled(String id) implements MapperEvent {}

    /**
     * A user wants another try at a job that failed or was cancelled in {@code round}.
     *
     * @param attempts those of its archive
     */
    record JobRetried(String id, int round, List<Attempt> attempts) implements MapperEvent {}

    /**
     * A user starts a mission, or changes the one of its name.
     *
     * @param programs by application. Their files are in the mapper's own store
     */
    record MissionStarted(Mission mission, Map<String, MissionRecord.Program> programs)
            implements MapperEvent {}

    /** A user stops a mission, and may give up its items and its files. */
    record MissionStopped(String name, boolean discard) implements MapperEvent {}

    /** A user raises an event, once for each {@code request}. */
    record Triggered(String mission, String event, String request) implements MapperEvent {}

    /** The files of a run's results have been listed. */
    record Listed(Listing listing) implements MapperEvent {}

    /** They could not be. */
    record ListingFailed(Run run) implements MapperEvent {}

    /** An operator says that a lost node will not be back. */
    record NodeRetired(String node) implements MapperEvent {}

    /** An operator trusts a node again that has been outvoted. */
    record NodeRestored(String node) implements MapperEvent {}

    /** Plans are to come from the scheduler of this name. */
    record SchedulerChosen(String name) implements MapperEvent {}

    /** A scheduler has been installed or updated on the mapper's node. */
    record SchedulerInstalled(String name) implements MapperEvent {}

    /** An operator orders an upgrade, whose file is in the mapper's own store. */
    record UpgradeOrdered(String id, Upgrade upgrade) implements MapperEvent {}

    /** An operator calls a rollout off. */
    record UpgradeCancelled(String id) implements MapperEvent {}

    /** A user has brought profiles from elsewhere. */
    record ProfilesImported(List<Profile> profiles) implements MapperEvent {}

    /** An operator changed the settings. */
    record SettingsChanged(MapperSettings settings) implements MapperEvent {}

    /**
     * The scheduler's answer.
     *
     * @param snapshot as the scheduler saw it, with the estimators' figures
     */
    record PlanProposed(Snapshot snapshot, Plan plan) implements MapperEvent {}

    /** The scheduler is missing, threw, ran out of time or proposed nothing. */
    record PlanningFailed(String reason, boolean hasHung) implements MapperEvent {}

    /** A search is over. The plan is what it has found after its answer, if anything. */
    record PlanRefined(String scheduler, Snapshot snapshot, @Nullable Plan plan)
            implements MapperEvent {}

    /** A scheduler threw or ran out of time after its answer. */
    record RefiningFailed(String scheduler, String reason) implements MapperEvent {}

    /** A job's definition has been read. */
    record Loaded(Asset definition, Job job) implements MapperEvent {}

    /** A job's definition is neither here nor at a peer in reach. */
    record LoadFailed(Asset definition, String reason) implements MapperEvent {}

    /** An archive is in the mapper's own store. */
    record Archived(long ticket, Digest blob) implements MapperEvent {}

    /** An archive could not be written. */
    record ArchivingFailed(long ticket, String reason) implements MapperEvent {}
}
