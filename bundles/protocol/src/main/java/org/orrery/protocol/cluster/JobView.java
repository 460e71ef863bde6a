package org.orrery.protocol.cluster;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.api.model.Priority;
import org.orrery.api.transport.Peer;

/**
 * A job, task by task.
 *
 * @param seconds from its acceptance to its end, or to now
 * @param round how often it has been retried
 * @param missedDeadline whether it has a deadline that {@code seconds} is past
 * @param reason what the job as a whole waits for, if anything
 * @param results those that exist so far
 */
public record JobView(
        String id,
        String name,
        JobState state,
        Priority priority,
        double seconds,
        int round,
        @Nullable Double deadlineSeconds,
        boolean missedDeadline,
        @Nullable String reason,
        List<TaskView> tasks,
        List<Result> results) {

    /** This job with other details. */
    public JobView with(List<TaskView> otherTasks, List<Result> otherResults) {
        return new JobView(
                id,
                name,
                state,
                priority,
                seconds,
                round,
                deadlineSeconds,
                missedDeadline,
                reason,
                otherTasks,
                otherResults);
    }

    /**
     * The output of a task that has no successors or is kept.
     *
     * @param holders the nodes in reach that have it
     */
    public record Result(String task, Content output, List<Peer> holders) {
        public Result {
            holders = List.copyOf(holders);
        }
    }

    /** One of its tasks. */
    public TaskView task(String task) throws Refusal {
        return tasks.stream()
                .filter(each -> each.id().equals(task))
                .findAny()
                .orElseThrow(
                        () ->
                                new Refusal(
                                        Refusal.Kind.UNKNOWN,
                                        "job " + id + " has no task '" + task + "'"));
    }
}
