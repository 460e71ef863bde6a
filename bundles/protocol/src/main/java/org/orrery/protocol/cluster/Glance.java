package org.orrery.protocol.cluster;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * A job for those who watch it, at a cost that does not grow with it.
 *
 * @param job of one that is unfinished and has more than {@link #MOST_TASKS}, only the first tasks
 *     that run, wait or have failed, and no results
 * @param counts of all its tasks, for each state that any is in
 */
public record Glance(JobView job, Map<TaskView.State, Integer> counts) {
    /** The most tasks of a job that is always shown whole. */
    public static final int MOST_TASKS = 200;

    public Glance {
        counts = Collections.unmodifiableMap(new TreeMap<>(counts));
    }

    /** A glance that leaves nothing out. */
    public static Glance of(JobView whole) {
        Map<TaskView.State, Integer> counts = new EnumMap<>(TaskView.State.class);
        whole.tasks().forEach(task -> counts.merge(task.state(), 1, Integer::sum));
        return new Glance(whole, counts);
    }

    /** How many tasks the job has. */
    public int total() {
        return counts.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** How many of them wait, run or have yet to stop. */
    public int unfinished() {
        return counts.getOrDefault(TaskView.State.WAITING, 0)
                + counts.getOrDefault(TaskView.State.RUNNING, 0)
                + counts.getOrDefault(TaskView.State.STOPPING, 0);
    }

    /** Whether every task is listed. */
    public boolean isWhole() {
        return job.tasks().size() == total();
    }
}
