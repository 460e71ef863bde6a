package org.orrery.scheduler.heft.internal;

import java.util.List;
import org.orrery.planning.Problem;
import org.orrery.planning.Vertex;

/**
 * Tactical Jupiter's equation 1: the longest path from each task to its job's end, at mean costs.
 */
final class UpwardRanks {
    private UpwardRanks() {}

    /** The ranks, by vertex index. */
    static double[] of(Problem problem) {
        List<Vertex> vertices = problem.vertices();
        double secondsPerByte = problem.rates().meanSecondsPerByte();
        double[] ranks = new double[vertices.size()];
        for (int index = vertices.size() - 1; index >= 0; index--) {
            // Its successors have all been seen, so ranks[index] holds the longest path after it.
            Vertex vertex = vertices.get(index);
            ranks[index] += meanSeconds(problem, vertex);
            for (Vertex.Edge edge : vertex.edges()) {
                double path = edge.bytes() * secondsPerByte + ranks[index];
                ranks[edge.from()] = Math.max(ranks[edge.from()], path);
            }
        }
        return ranks;
    }

    /** Only nodes that may run the task count: its time on the others means nothing. */
    private static double meanSeconds(Problem problem, Vertex vertex) {
        double sum = 0;
        int count = 0;
        for (int mode = 0; mode < vertex.task().modes().size(); mode++) {
            for (int node = 0; node < problem.nodes().size(); node++) {
                if (problem.refusal(vertex, mode, node).isEmpty()) {
                    sum += problem.seconds(vertex, mode, node);
                    count++;
                }
            }
        }
        return count == 0 ? 0 : sum / count;
    }
}
