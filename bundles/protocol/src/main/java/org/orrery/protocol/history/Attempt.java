package org.orrery.protocol.history;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Member;
import org.orrery.api.model.Names;
import org.orrery.api.model.TaskId;
import org.orrery.protocol.model.Haul;
import org.orrery.protocol.model.Outcome;

/**
 * One run of a task by one node. A gang's members each have their own.
 *
 * @param assignment the id of the assignment that it carries out
 * @param round that of the job when it started
 * @param number which try at the task this is, from 1
 * @param mode an index into the task's modes
 * @param members the whole gang
 * @param rank this node's place among them
 * @param devices the names of those that it holds, by kind
 * @param poll the vote that it is a replica in, if any
 * @param checkpoint the one that it started from, if any
 * @param read the outputs that it was given, in the order of the task's predecessors, with {@link
 *     Digest#NONE} for each that it went without
 * @param hauls what was fetched for it
 * @param startSeconds the age of its job when it started, as its node had counted that
 * @param queuedSeconds how long it waited in an annex's queue, once it has ended
 * @param seconds how long it ran, by its node's monotonic clock
 * @param outcome how it ended, or null while any of its processes may live
 */
public record Attempt(
        String assignment,
        TaskId task,
        int round,
        int number,
        int mode,
        List<Member> members,
        int rank,
        Map<String, List<String>> devices,
        @Nullable String poll,
        @Nullable Digest checkpoint,
        List<Digest> read,
        List<Haul> hauls,
        double startSeconds,
        double queuedSeconds,
        double seconds,
        @Nullable Outcome outcome)
        implements Fact {
    public Attempt {
        Names.require(assignment);
        requireNonNull(task, "task");
        members = List.copyOf(members);
        Objects.checkIndex(rank, members.size());
        devices = Map.copyOf(devices);
        read = List.copyOf(read);
        hauls = List.copyOf(hauls);
    }

    /** The key of the attempt by which {@code node} carries out {@code assignment}. */
    public static String keyOf(String assignment, String node) {
        return "attempt/" + assignment + "/" + node;
    }

    @Override
    public String key() {
        return keyOf(assignment, node());
    }

    @Override
    public boolean supersedes(Fact known) {
        return outcome != null && ((Attempt) known).outcome == null;
    }

    /** Its own part in the gang. */
    public Member member() {
        return members.get(rank);
    }

    /** The computer that it ran on, or through. */
    public String node() {
        return member().host();
    }

    /** Whether other nodes run the task with it. */
    public boolean isOfGang() {
        return members.size() > 1;
    }

    /**
     * Whether its checkpoints are kept. Rank 0 saves for a gang, and replicas must owe each other
     * nothing.
     */
    public boolean savesCheckpoints() {
        return rank == 0 && poll == null;
    }

    /** What it made, if it has succeeded. */
    public @Nullable Content output() {
        return outcome == null ? null : outcome.output();
    }

    /** This attempt at its end. */
    public Attempt ended(Outcome ending, double waitedSeconds, double ranSeconds) {
        return new Attempt(
                assignment,
                task,
                round,
                number,
                mode,
                members,
                rank,
                devices,
                poll,
                checkpoint,
                read,
                hauls,
                startSeconds,
                waitedSeconds,
                ranSeconds,
                ending);
    }
}
