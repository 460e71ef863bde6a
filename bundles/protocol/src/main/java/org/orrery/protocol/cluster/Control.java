package org.orrery.protocol.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Profile;
import org.orrery.api.transport.Peer;
import org.orrery.protocol.mission.Mission;
import org.orrery.protocol.model.Upgrade;
import org.osgi.annotation.versioning.ProviderType;

/** A cluster's operations, as one of its nodes offers them. */
@ProviderType
public interface Control {
    /**
     * The mapper's node, with one or more addresses, if it is another. All but {@link #elsewhere},
     * {@link #log}, {@link #drain}, {@link #checkup}, {@link #renewUpload} and {@link #greet}
     * belong there.
     */
    Optional<Peer> mapperElsewhere() throws Refusal;

    /** A node that this one hears, with one or more addresses, unless it is this one. */
    Optional<Peer> elsewhere(String node) throws Refusal;

    /** The nodes, plug-ins and jobs. */
    ClusterView status() throws Refusal;

    /**
     * Accepts a job whose files are in this node's store. It is pending until the job and its files
     * are on two nodes. Submitting it again under the same id changes nothing.
     */
    JobSummary submit(String id, Job job) throws Refusal;

    /** One job, task by task. */
    JobView job(String id) throws Refusal;

    /** The same, but cut short while it is large and unfinished. */
    Glance glance(String id) throws Refusal;

    /** One task of a job. */
    TaskView task(String job, String task) throws Refusal;

    /** The files of a job's results. That is unavailable until the job has ended. */
    List<ResultFile> results(String job, @Nullable String onlyOfTask) throws Refusal;

    /** Reads one of those, which is first brought to this node if it is not here. */
    InputStream open(String job, ResultFile file) throws Refusal;

    /**
     * What has happened lately.
     *
     * @param after the id of the last event that the caller has. With any other text, it gets them
     *     all
     */
    EventLog events(String after) throws Refusal;

    /** Ends a job, unless it has ended. */
    JobSummary cancel(String id) throws Refusal;

    /**
     * Runs again what has not succeeded of a job that failed or was cancelled.
     *
     * @param round the job's when it ended, so that a repeated request starts no further round
     */
    JobSummary retry(String id, int round) throws Refusal;

    /**
     * Starts a mission whose files are in this node's store, or changes the one of its name and
     * keeps that one's buffers. It is pending until the mission and its files are on two nodes.
     *
     * @param jobs by application
     */
    MissionView startMission(Mission mission, Map<String, Job> jobs) throws Refusal;

    /**
     * Stops a mission, and cancels its runs.
     *
     * @param discard whether its items and its files are deleted as well
     */
    MissionView stopMission(String name, boolean discard) throws Refusal;

    /** The missions that run, or are stopped and keep their buffers. */
    List<MissionView> missions() throws Refusal;

    /**
     * Raises an event in a mission. It is pending until that is on record on two nodes.
     *
     * @param request names this request, so that repeating it raises no further event
     */
    MissionView trigger(String mission, String event, String request) throws Refusal;

    /**
     * Whether this node has a blob. If so, it keeps that as long as one that has just been
     * uploaded.
     */
    boolean renewUpload(Digest blob) throws IOException;

    /** How this node fares. */
    Checkup checkup() throws Refusal;

    /**
     * Takes a signed roll if it is newer than this node's, and returns the one that the node has
     * then.
     *
     * @param candidate where the caller is now, if it is a candidate
     */
    String greet(String roll, @Nullable Peer candidate) throws Refusal;

    /** The version of this node's roll. */
    long rollVersion();

    /** Has this node take no new work and hand over its files, or take work again. */
    void drain(boolean draining) throws Refusal;

    /** Takes a lost node off the list of members, until it is heard again. */
    void retire(String node) throws Refusal;

    /** Clears a node's record of lost votes, and has it take work again if it was set aside. */
    void restore(String node) throws Refusal;

    /** Makes the plug-in of this name the cluster's scheduler. */
    void chooseScheduler(String name) throws Refusal;

    /** What the cluster has learnt of its tasks. */
    List<Profile> profiles() throws Refusal;

    /**
     * Puts profiles in place of those of the same task and node, and keeps the rest. It is pending
     * until they are on two nodes.
     */
    void importProfiles(List<Profile> profiles) throws Refusal;

    /**
     * Begins the rollout of an upgrade whose file, if it has one, is in this node's store. It is
     * pending until two nodes know of it. Ordering it again under the same id changes nothing.
     */
    UpgradeView upgrade(String id, Upgrade upgrade) throws Refusal;

    /** Has a rollout fail, unless it has ended. */
    UpgradeView cancelUpgrade(String id) throws Refusal;

    /** Every rollout, oldest first. */
    List<UpgradeView> upgrades() throws Refusal;

    /**
     * Opens a log of an attempt that ran on this node.
     *
     * @param offset the bytes to pass over; or if it is below 0, the most to keep of its end
     */
    InputStream log(String job, String assignment, Log log, long offset)
            throws Refusal, IOException;

    /** An attempt's logs. */
    enum Log {
        STDOUT,
        STDERR
    }
}
