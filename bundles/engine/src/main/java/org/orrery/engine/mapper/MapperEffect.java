package org.orrery.engine.mapper;

import java.time.Duration;
import java.util.List;
import org.orrery.api.model.Digest;
import org.orrery.api.plan.Snapshot;
import org.orrery.api.transport.Peer;
import org.orrery.engine.estimate.Evidence;
import org.orrery.protocol.cluster.JobSummary;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.JobArchive;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.mission.Run;

/** What the mapper asks of its host. The host answers each request exactly once. */
public sealed interface MapperEffect {
    /** Publish a message through every broker, with no promise that it arrives. */
    record Publish(Message message) implements MapperEffect {}

    /** Tell whoever listens that a job is in another state, with no promise that it arrives. */
    record Announce(JobSummary job) implements MapperEffect {}

    /**
     * Have the estimators fill in a snapshot, and then ask a scheduler for a plan.
     *
     * @param worth the most time that a better plan is worth. If there is any, the first proposal
     *     is the answer, and a later one a {@link MapperEvent.PlanRefined}
     */
    record RequestPlan(String scheduler, Snapshot snapshot, Evidence evidence, Duration worth)
            implements MapperEffect {}

    /** Read a job's definition, from this node's store or from any of these peers. */
    record Load(Asset definition, List<Peer> peers) implements MapperEffect {}

    /** Read which files a run's results hold, from this node's store or from these peers. */
    record ListResults(Run run, List<Digest> results, List<Peer> peers) implements MapperEffect {}

    /** Put an archive in this node's store. */
    record Archive(long ticket, JobArchive archive) implements MapperEffect {}
}
