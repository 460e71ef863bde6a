package org.orrery.api.model;

import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A computer, as a scheduler sees it.
 *
 * @param speed a task's {@code seconds} are divided by this
 * @param closedBecause why it takes no new work, if it takes none
 */
public record Node(
        String id,
        double speed,
        Resources capacity,
        Set<String> labels,
        @Nullable String closedBecause) {
    public Node {
        Names.require(id);
        if (!Double.isFinite(speed) || speed <= 0) {
            throw new IllegalArgumentException("node " + id + " must have a speed above 0");
        }
        labels = Collections.unmodifiableSet(new TreeSet<>(labels));
    }

    /** A node that takes work. */
    public Node(String id, double speed, Resources capacity, Set<String> labels) {
        this(id, speed, capacity, labels, null);
    }

    /** Whether it takes new work. */
    public boolean isOpen() {
        return closedBecause == null;
    }

    /** This node, taking no new work. What runs there runs on. */
    public Node closed(String reason) {
        return new Node(id, speed, capacity, labels, reason);
    }
}
