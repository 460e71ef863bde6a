package org.orrery.planning;

import java.util.List;
import org.orrery.api.model.Resources;

/**
 * A time at which a task could run.
 *
 * @param nodes the members' numbers, in rank order
 */
public record Slot(Vertex vertex, int mode, List<Integer> nodes, double start, double finish) {
    /** The node of rank 0, where the output appears. */
    public int node() {
        return nodes.get(0);
    }

    /** What the member of this rank takes. */
    public Resources demandOf(int rank) {
        return vertex.mode(mode).demandOf(rank);
    }
}
