package org.orrery.api.message;

import java.util.List;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.Peer;

/**
 * The mapper's only word: what should be running or queued, and where. It is a window on the plan.
 * An assignment that it no longer holds is over, and never comes back.
 *
 * @param nodes the nodes that the mapper hears
 * @param jobs the jobs that the assignments belong to
 * @param assignments in the order in which nodes should start them
 */
public record AssignmentMap(
        MapVersion version, List<Seat> nodes, List<Definition> jobs, List<Assignment> assignments)
        implements Message {

    public AssignmentMap {
        nodes = List.copyOf(nodes);
        jobs = List.copyOf(jobs);
        assignments = List.copyOf(assignments);
    }

    /**
     * A node, in the boot that the mapper knows. After a restart a node has forgotten what it ran,
     * so it must not act on assignments made to an earlier boot.
     */
    public record Seat(Peer peer, long boot) {}

    /** A job's definition, which travels as a blob, and the nodes that hold it and its files. */
    public record Definition(String job, Digest digest, List<String> holders) {
        public Definition {
            holders = List.copyOf(holders);
        }
    }
}
