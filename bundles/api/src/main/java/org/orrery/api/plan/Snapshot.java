package org.orrery.api.plan;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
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
 * @param estimatedSeconds what estimators said, which overrides the jobs' own guesses
 * @param seed for any choice that a scheduler makes at random
 */
public record Snapshot(
        Network network,
        double assumedBytesPerSecond,
        List<OpenJob> jobs,
        List<Running> running,
        Plan current,
        Map<Run, Double> estimatedSeconds,
        long seed) {

    public Snapshot {
        jobs = List.copyOf(jobs);
        running = List.copyOf(running);
        estimatedSeconds = Map.copyOf(estimatedSeconds);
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
                Map.of(),
                0);
    }

    /** This snapshot with what estimators said of links and durations. */
    public Snapshot withEstimates(List<Link> links, Map<Run, Double> seconds) {
        Network estimated = new Network(network.nodes(), links);
        return new Snapshot(
                estimated, assumedBytesPerSecond, jobs, running, current, seconds, seed);
    }

    /** A task in one of its modes on one node. */
    public record Run(TaskId task, int mode, String node) {}

    /** A task that has started. */
    public record Running(TaskId task, int mode, List<Member> members, double elapsedSeconds) {
        public Running {
            members = List.copyOf(members);
        }
    }
}
