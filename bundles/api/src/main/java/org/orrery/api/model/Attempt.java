package org.orrery.api.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a task by one node.
 *
 * @param assignment the id of the assignment that it carries out
 * @param read the outputs that it was given, in the order of {@link Task#predecessors()}
 * @param seconds how long it has run, by its node's monotonic clock
 * @param outcome how it ended, or null while any of its processes may live
 */
public record Attempt(
        String assignment, List<Digest> read, double seconds, @Nullable Outcome outcome) {
    public Attempt {
        read = List.copyOf(read);
    }
}
