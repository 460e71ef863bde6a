package org.orrery.api.history;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Member;
import org.orrery.api.model.Names;
import org.orrery.api.model.Outcome;
import org.orrery.api.model.TaskId;

/**
 * One run of a task by one node.
 *
 * @param assignment the id of the assignment that it carries out
 * @param round that of the job when it started
 * @param number which try at the task this is, from 1
 * @param mode an index into the task's modes
 * @param read the outputs that it was given, in the order of the task's predecessors, with {@link
 *     Digest#NONE} for each that it went without
 * @param seconds how long it ran, by its node's monotonic clock
 * @param outcome how it ended, or null while any of its processes may live
 */
public record Attempt(
        String assignment,
        TaskId task,
        int round,
        int number,
        int mode,
        Member member,
        List<Digest> read,
        double seconds,
        @Nullable Outcome outcome)
        implements Fact {
    public Attempt {
        Names.require(assignment);
        read = List.copyOf(read);
    }

    /** The key of the attempt that carries out {@code assignment}. */
    public static String keyOf(String assignment) {
        return "attempt/" + assignment;
    }

    @Override
    public String key() {
        return keyOf(assignment);
    }

    @Override
    public boolean supersedes(Fact known) {
        return outcome != null && ((Attempt) known).outcome == null;
    }

    /** Where it ran. */
    public String node() {
        return member.node();
    }

    /** What it made, if it has succeeded. */
    public @Nullable Content output() {
        return outcome == null ? null : outcome.output();
    }

    /** This attempt at its end. */
    public Attempt ended(Outcome ending, double afterSeconds) {
        return new Attempt(
                assignment, task, round, number, mode, member, read, afterSeconds, ending);
    }
}
