package org.orrery.api.model;

import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

/**
 * A computer, as a scheduler sees it.
 *
 * @param speed a task's {@code seconds} are divided by this
 */
public record Node(String id, double speed, Resources capacity, Set<String> labels) {
    public Node {
        Names.require(id);
        if (!Double.isFinite(speed) || speed <= 0) {
            throw new IllegalArgumentException("node " + id + " must have a speed above 0");
        }
        labels = Collections.unmodifiableSet(new TreeSet<>(labels));
    }
}
