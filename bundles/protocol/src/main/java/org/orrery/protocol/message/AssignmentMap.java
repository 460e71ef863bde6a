package org.orrery.protocol.message;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.orrery.api.transport.Peer;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.mission.Outlet;
import org.orrery.protocol.mission.Serial;

/**
 * The mapper's only way to change the world: what should be running, queued or stored, and where.
 * It is a window on the plan.
 *
 * @param nodes the nodes that the mapper hears
 * @param jobs the jobs that the assignments and copies belong to
 * @param assignments in the order in which nodes should start them
 * @param copies holdings that are to be other than they are
 * @param deliveries the next lots to leave their missions
 */
public record AssignmentMap(
        MapVersion version,
        List<Seat> nodes,
        List<Definition> jobs,
        List<Assignment> assignments,
        List<Copy> copies,
        List<Delivery> deliveries)
        implements Message {
    public AssignmentMap {
        requireNonNull(version, "version");
        nodes = List.copyOf(nodes);
        jobs = List.copyOf(jobs);
        assignments = List.copyOf(assignments);
        copies = List.copyOf(copies);
        deliveries = List.copyOf(deliveries);
    }

    @Override
    public String sender() {
        return version.term().mapper();
    }

    /**
     * A node, in the boot that the mapper knows.
     *
     * @param seated whether the map takes account of all that the node has done. Until it does, the
     *     node starts nothing, and stops nothing for being absent from it
     */
    public record Seat(Peer peer, long boot, boolean seated) {}

    /** A job, and the nodes that hold its definition and its files. */
    public record Definition(JobRecord job, List<String> holders) {
        public Definition {
            holders = List.copyOf(holders);
        }
    }

    /** What {@code node} should have of an asset, and the nodes that have it. */
    public record Copy(String node, Holding holding, List<String> holders) {
        public Copy {
            holders = List.copyOf(holders);
        }
    }

    /** A lot that {@code node} is to hand to an outlet. */
    public record Delivery(String node, Serial lot, Outlet outlet, List<Portion> portions) {
        public Delivery {
            portions = List.copyOf(portions);
        }
    }
}
