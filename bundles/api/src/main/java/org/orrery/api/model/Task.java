package org.orrery.api.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A vertex of a job's graph.
 *
 * @param item the item of {@code each} that this task stands for, or null
 * @param inputs what it reads; several may come from one predecessor if each names a file
 * @param nodes the only nodes that may run it; empty for any
 * @param retries how often it runs again after a failure of its own
 * @param timeoutSeconds how long one attempt may run, or null for no limit
 * @param keep whether its output is a result even though it has successors
 * @param replicas 1, or how many runs are compared before its output goes on
 * @param graceSeconds how long it may take to stop when it is told to, or null for its node's
 *     setting
 */
public record Task(
        String id,
        @Nullable String item,
        List<Input> inputs,
        List<Mode> modes,
        List<String> nodes,
        Map<String, String> env,
        int retries,
        @Nullable Double timeoutSeconds,
        boolean keep,
        int replicas,
        @Nullable Double graceSeconds) {
    /** The most runs that vote on one output. */
    public static final int MAX_REPLICAS = 3;

    /** The most modes, each of which is weighed on every node in every plan. */
    public static final int MAX_MODES = 64;

    public Task {
        Names.require(id);
        if (replicas < 1
                || replicas > MAX_REPLICAS
                || (replicas > 1 && modes.stream().anyMatch(mode -> mode.members() > 1))) {
            throw new IllegalArgumentException(
                    "task "
                            + id
                            + " must have from 1 to "
                            + MAX_REPLICAS
                            + " replicas, and only 1 if it is a gang");
        }
        if (modes.isEmpty()) {
            throw new IllegalArgumentException("task " + id + " has no mode");
        }
        if (modes.size() > MAX_MODES) {
            throw new IllegalArgumentException(
                    "task " + id + " has more than " + MAX_MODES + " modes");
        }
        inputs = List.copyOf(inputs);
        modes = List.copyOf(modes);
        nodes = List.copyOf(nodes);
        env = Map.copyOf(env);
    }

    /** A task that runs once, with its node's grace. */
    public Task(
            String id,
            @Nullable String item,
            List<Input> inputs,
            List<Mode> modes,
            List<String> nodes,
            Map<String, String> env,
            int retries,
            @Nullable Double timeoutSeconds,
            boolean keep) {
        this(id, item, inputs, modes, nodes, env, retries, timeoutSeconds, keep, 1, null);
    }

    /**
     * Throws {@link IllegalArgumentException} unless {@code path} names something inside a task's
     * folder or its output, in its one spelling: relative, with no {@code .}, {@code ..} or spare
     * slash.
     */
    public static void requireInnerPath(String path) {
        String names = "/" + path + "/";
        if (names.contains("//")
                || names.contains("/./")
                || names.contains("/../")
                || names.contains("\0")) {
            throw new IllegalArgumentException(
                    "'" + path + "' is not a plain relative path that stays inside its folder");
        }
    }

    /** This task with other inputs and modes. */
    public Task with(List<Input> otherInputs, List<Mode> otherModes) {
        return new Task(
                id,
                item,
                otherInputs,
                otherModes,
                nodes,
                env,
                retries,
                timeoutSeconds,
                keep,
                replicas,
                graceSeconds);
    }

    /** Whether its output is voted on. */
    public boolean isReplicated() {
        return replicas > 1;
    }

    /** The ids of the tasks that this one reads, each once. */
    public List<String> predecessors() {
        return inputs.stream().map(Input::from).distinct().toList();
    }
}
