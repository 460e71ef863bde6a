package org.orrery.api.plan;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.api.model.Job;

/**
 * An unfinished job.
 *
 * @param ageSeconds the time since it was accepted
 * @param sinceFinishSeconds the time since a task of a job of this name last finished, or null if
 *     none has
 * @param waiting the tasks to be planned, which of a vast job are only the next few thousand; each
 *     of their predecessors waits too, is running, has an output or is left out
 * @param leftOut the predecessors that waiting tasks go on without, by task
 * @param restrictions those of the waiting tasks that have any, by task
 * @param queued the waiting tasks that a node has been given, and so is fetching for
 * @param outputs those of the finished tasks that waiting and running ones read, by task
 * @param files its shipped files, by their path in a task's folder
 */
public record OpenJob(
        String id,
        Job definition,
        double ageSeconds,
        @Nullable Double sinceFinishSeconds,
        Set<String> waiting,
        Map<String, Set<String>> leftOut,
        Map<String, Restriction> restrictions,
        Map<String, Queued> queued,
        Map<String, Stored> outputs,
        Map<String, Stored> files) {

    public OpenJob {
        waiting = Set.copyOf(waiting);
        leftOut = Map.copyOf(leftOut);
        restrictions = Map.copyOf(restrictions);
        queued = Map.copyOf(queued);
        outputs = Map.copyOf(outputs);
        files = Map.copyOf(files);
    }

    /** The time to its deadline: below 0 once that has passed, and infinite if it has none. */
    public double secondsLeft() {
        Double deadline = definition.deadlineSeconds();
        return deadline == null ? Double.POSITIVE_INFINITY : deadline - ageSeconds;
    }

    /**
     * A task's place in the queues of its nodes.
     *
     * @param seconds for how long it has been there
     * @param isFetching whether one of them says that it still lacks files that exist
     */
    public record Queued(Set<String> nodes, double seconds, boolean isFetching) {
        public Queued {
            nodes = Set.copyOf(nodes);
        }
    }

    /**
     * Files that exist, and the nodes known to hold them.
     *
     * @param ageSeconds for how long they have been there to be fetched
     */
    public record Stored(Content content, List<String> holders, double ageSeconds) {
        public Stored {
            holders = List.copyOf(holders);
        }
    }
}
