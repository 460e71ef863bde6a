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
 * @param running the work under way, which stays where it is unless a plan preempts it. A task that
 *     has overrun may be waiting as well, for a second attempt on another node, and so may one that
 *     wants more replicas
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
                        job.name(),
                        job,
                        0,
                        null,
                        all,
                        Map.of(),
                        Map.of(),
                        Map.of(),
                        Map.of(),
                        Map.of());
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

    /** This snapshot as if another plan were in force. */
    public Snapshot withCurrent(Plan other) {
        return new Snapshot(network, assumedBytesPerSecond, jobs, running, other, estimates, seed);
    }

    /** This snapshot with another seed. */
    public Snapshot withSeed(long other) {
        return new Snapshot(
                network, assumedBytesPerSecond, jobs, running, current, estimates, other);
    }

    /** A task in one of its modes. */
    public record Way(TaskId task, int mode) {}

    /**
     * What is expected of unfinished tasks.
     *
     * @param times for each way, by node
     * @param outputBytes the sizes of their outputs
     */
    public record Estimates(Map<Way, Map<String, Estimate>> times, Map<TaskId, Long> outputBytes) {
        public static final Estimates NONE = new Estimates(Map.of(), Map.of());

        public Estimates {
            // Map.copyOf probes linearly, which is very slow for many keys that differ by a digit.
            times = Collections.unmodifiableMap(new HashMap<>(times));
            outputBytes = Collections.unmodifiableMap(new HashMap<>(outputBytes));
        }

        /** What is expected of a task in a mode on a node, if any estimator has said. */
        public @Nullable Estimate find(TaskId task, int mode, String node) {
            return times.isEmpty()
                    ? null
                    : times.getOrDefault(new Way(task, mode), Map.of()).get(node);
        }
    }

    /**
     * A task that has started.
     *
     * @param remainingSeconds what is left of its estimate at its present pace, or null if it
     *     started with none
     * @param unsavedSeconds how much of its run a preemption would waste, which is all of it unless
     *     it has a checkpoint
     * @param isStopping whether it has been withdrawn already, so that its room may be counted on
     */
    public record Running(
            String assignment,
            TaskId task,
            int mode,
            List<Member> members,
            double elapsedSeconds,
            @Nullable Double remainingSeconds,
            double unsavedSeconds,
            boolean isStopping) {
        public Running {
            members = List.copyOf(members);
        }
    }
}
