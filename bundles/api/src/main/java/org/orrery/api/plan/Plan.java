package org.orrery.api.plan;

import java.util.Comparator;
import java.util.List;

/**
 * Placements for some or all of the waiting tasks. A task that is left out goes on waiting, and so
 * must its successors.
 *
 * @param placements sorted here by their start
 */
public record Plan(List<Placement> placements) {
    public static final Plan EMPTY = new Plan(List.of());

    public Plan {
        placements =
                placements.stream().sorted(Comparator.comparingDouble(Placement::start)).toList();
    }

    /** When the last task finishes. */
    public double makespan() {
        return placements.stream().mapToDouble(Placement::finish).max().orElse(0);
    }
}
