package org.orrery.api.cluster;

import java.util.List;
import org.orrery.api.model.Content;
import org.orrery.api.model.Priority;
import org.orrery.api.transport.Peer;

/**
 * A job, task by task.
 *
 * @param seconds from its acceptance to its end, or to now
 * @param missedDeadline whether it has a deadline that {@code seconds} is past
 * @param results those that exist so far
 */
public record JobView(
        String id,
        String name,
        JobState state,
        Priority priority,
        double seconds,
        boolean missedDeadline,
        List<TaskView> tasks,
        List<Result> results) {

    /**
     * The output of a task that has no successors or is kept.
     *
     * @param holders the nodes in reach that have it
     */
    public record Result(String task, Content output, List<Peer> holders) {}
}
