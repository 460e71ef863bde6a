package org.orrery.api.plan;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.Job;
import org.orrery.api.model.Link;
import org.orrery.api.model.Member;
import org.orrery.api.model.Network;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;

/**
 * All that a scheduler is told.
 *
 * @param network the nodes that can take work
 * @param assumedBytesPerSecond the rate between two nodes that no known path joins
 * @param jobs the unfinished jobs, oldest first
 * @param running the work under way, which stays where it is. A task that has overrun may be
 *     waiting as well, for a second attempt on another node
 * @param current the plan in force, for its nodes and order; its times are out of date
 * @param estimates what estimators said, which overrides the jobs' own guesses
 * @param seed for any choice that a scheduler makes at random
 */
public record Snapshot(
        Network network,
        double assumedBytesPerSecond,
        List<OpenJob> jobs,
        List<Running> running,
        Plan current,
        Estimates estimates,
        long seed) {

    public Snapshot {
        jobs = List.copyOf(jobs);
        running = List.copyOf(running);
    }

    /** One job, not yet begun, on idle nodes. Where no path is known, transfers take no time. */
    public static Snapshot of(Job job, Network network) {
        Set<String> all = job.tasks().stream().map(Task::id).collect(Collectors.toSet());
        OpenJob open =
                new OpenJob(
                        job.name(), job, 0, all, Map.of(), Map.of(), Map.of(), Map.of(), Map.of());
        return new Snapshot(
                network,
                Double.POSITIVE_INFINITY,
                List.of(open),
                List.of(),
                Plan.EMPTY,
                Estimates.NONE,
                0);
    }

    /** This snapshot with what estimators said of links and durations. */
    public Snapshot withEstimates(List<Link> links, Estimates others) {
        Network estimated = new Network(network.nodes(), links);
        return new Snapshot(estimated, assumedBytesPerSecond, jobs, running, current, others, seed);
    }

    /** A task in one of its modes on one node. */
    public record Run(TaskId task, int mode, String node) {}

    /**
     * What is expected of unfinished tasks.
     *
     * @param outputBytes the sizes of their outputs
     */
    public record Estimates(Map<Run, Estimate> runs, Map<TaskId, Long> outputBytes) {
        public static final Estimates NONE = new Estimates(Map.of(), Map.of());

        public Estimates {
            // Map.copyOf probes linearly, which is very slow for many keys that differ by a digit.
            runs = Collections.unmodifiableMap(new HashMap<>(runs));
            outputBytes = Collections.unmodifiableMap(new HashMap<>(outputBytes));
        }
    }

    /**
     * A task that has started.
     *
     * @param remainingSeconds what is left of its estimate at its present pace, or null if it
     *     started with none
     */
    public record Running(
            TaskId task,
            int mode,
            List<Member> members,
            double elapsedSeconds,
            @Nullable Double remainingSeconds) {
        public Running {
            members = List.copyOf(members);
        }
    }
}
