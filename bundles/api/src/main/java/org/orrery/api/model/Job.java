package org.orrery.api.model;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A graph of tasks.
 *
 * @param deadlineSeconds counted from submission, or null for none
 * @param params as tasks see them in their environment
 * @param tasks in an order in which each comes after its predecessors, which rules out a cycle
 * @param files the shipped files by their path in a task's folder, where each tree is laid out from
 *     that folder; empty until the job is packed for submission
 */
public record Job(
        String name,
        Priority priority,
        @Nullable Double deadlineSeconds,
        Map<String, String> params,
        List<Task> tasks,
        Map<String, Content> files) {

    /** The most tasks of one job. */
    public static final int MAX_TASKS = 1_000_000;

    /** The most inputs of all its tasks together. */
    public static final int MAX_EDGES = 5_000_000;

    public Job {
        requireNonNull(name, "name");
        requireNonNull(priority, "priority");
        if (tasks.size() > MAX_TASKS) {
            throw new IllegalArgumentException("a job may have " + MAX_TASKS + " tasks at most");
        }
        if (tasks.stream().mapToLong(task -> task.inputs().size()).sum() > MAX_EDGES) {
            throw new IllegalArgumentException("a job may have " + MAX_EDGES + " edges at most");
        }
        params = Map.copyOf(params);
        tasks = List.copyOf(tasks);
        files = Map.copyOf(files);
        files.keySet().forEach(Task::requireInnerPath);
        Set<String> earlier = new HashSet<>();
        for (Task task : tasks) {
            for (Input input : task.inputs()) {
                if (!earlier.contains(input.from())) {
                    throw new IllegalArgumentException(
                            "task %s reads %s, which does not come before it"
                                    .formatted(task.id(), input.from()));
                }
            }
            if (!earlier.add(task.id())) {
                throw new IllegalArgumentException("two tasks have the id " + task.id());
            }
        }
    }

    /** This job with its shipped files. */
    public Job withFiles(Map<String, Content> shipped) {
        return new Job(name, priority, deadlineSeconds, params, tasks, shipped);
    }

    /** This job with other tasks. */
    public Job withTasks(List<Task> others) {
        return new Job(name, priority, deadlineSeconds, params, others, files);
    }

    /** The shipped bitstream of one of its modes, if that has one and the job is packed. */
    public @Nullable Digest bitstream(Mode mode) {
        Content shipped = mode.bitstream() == null ? null : files.get(mode.bitstream());
        return shipped == null ? null : shipped.digest();
    }
}
