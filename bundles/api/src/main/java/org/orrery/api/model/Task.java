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
        boolean keep) {

    public Task {
        Names.require(id);
        if (modes.isEmpty()) {
            throw new IllegalArgumentException("task " + id + " has no mode");
        }
        inputs = List.copyOf(inputs);
        modes = List.copyOf(modes);
        nodes = List.copyOf(nodes);
        env = Map.copyOf(env);
    }

    /** The ids of the tasks that this one reads, each once. */
    public List<String> predecessors() {
        return inputs.stream().map(Input::from).distinct().toList();
    }
}
