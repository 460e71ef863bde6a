package org.orrery.api.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.orrery.api.model.Member;
import org.orrery.api.model.TaskId;

/**
 * Where and when a task is to run.
 *
 * @param mode an index into the task's modes
 * @param members one for each node of the gang, in rank order; or one for each of the replicas that
 *     are wanted
 */
public record Placement(TaskId task, int mode, List<Member> members, double start, double finish) {
    public Placement {
        requireNonNull(task, "task");
        members = List.copyOf(members);
    }

    /** The node of rank 0, where the output appears. */
    public String node() {
        return members.get(0).node();
    }

    /** The members' nodes, in rank order. */
    public List<String> nodes() {
        return members.stream().map(Member::node).toList();
    }
}
