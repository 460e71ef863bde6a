package org.orrery.api.model;

import org.jspecify.annotations.Nullable;

/**
 * An edge of a job's graph, seen from the task that reads it.
 *
 * @param from the id of the predecessor
 * @param file the one file or folder of its output that is read, or null for all of it
 * @param bytes a guess at the size, for use until the output exists
 * @param patience null if the task cannot do without it
 */
public record Input(String from, @Nullable String file, long bytes, @Nullable Patience patience) {
    public Input {
        if (file != null) {
            Task.requireInnerPath(file);
        }
    }

    /** An input that the task cannot do without. */
    public Input(String from, @Nullable String file, long bytes) {
        this(from, file, bytes, null);
    }

    /**
     * How long a task waits for an input before it goes on without it.
     *
     * @param seconds counted from when the first input of its group is there or, if it is alone in
     *     its group, the first of the task's other inputs
     * @param group the same for those of a task's inputs that were written as one entry
     */
    public record Patience(double seconds, int group) {}
}
