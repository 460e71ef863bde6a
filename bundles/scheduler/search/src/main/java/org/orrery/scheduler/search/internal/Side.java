package org.orrery.scheduler.search.internal;

import java.util.List;
import org.orrery.planning.Vertex;

/**
 * What holds tasks back from one end of a schedule: from its start their predecessors, and from its
 * end their successors.
 */
final class Side {
    /** The edges of task t are those from {@code firstEdge[t]} up to {@code firstEdge[t + 1]}. */
    final int[] firstEdge;

    // By edge.
    final int[] neighbour;
    final double[] bytes;

    /** The least time between this end and a task, at {@code task * lanes + lane}. */
    final double[] floor;

    /** {@code edges} has those of each task. */
    Side(List<List<Vertex.Edge>> edges, double[] floor) {
        this.floor = floor;
        firstEdge = new int[edges.size() + 1];
        for (int task = 0; task < edges.size(); task++) {
            firstEdge[task + 1] = firstEdge[task] + edges.get(task).size();
        }
        neighbour = edges.stream().flatMap(List::stream).mapToInt(Vertex.Edge::from).toArray();
        bytes = edges.stream().flatMap(List::stream).mapToDouble(Vertex.Edge::bytes).toArray();
    }
}
