package org.orrery.scheduler.gang.internal;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.Objects;
import org.orrery.planning.Problem;
import org.orrery.planning.Vertex;

/** The orders in which ready tasks are taken. */
final class Turns {
    /**
     * How long a task that needs several slots can lose ties, before narrow ones are taken to be
     * starving it.
     */
    private static final double PATIENCE_SECONDS = 60;

    private Turns() {}

    static Comparator<Vertex> allAlike() {
        return Comparator.comparing(Vertex::isReady);
    }

    /** First in, first out, where a task comes in when its last input exists. */
    static Comparator<Vertex> byArrival() {
        return Comparator.comparingDouble(
                        (Vertex vertex) -> -requireNonNull(vertex.waitedSeconds()))
                .thenComparingInt(Vertex::index);
    }

    static Comparator<Vertex> byPriority(Problem problem) {
        return Comparator.comparing((Vertex vertex) -> problem.job(vertex).definition().priority())
                .reversed();
    }

    /**
     * The paper's rule between equals: the application that completed most recently is not chosen.
     */
    static Comparator<Vertex> lastToFinishLoses(Problem problem) {
        return Comparator.comparing((Vertex vertex) -> !isStarving(vertex))
                .thenComparingDouble(
                        vertex ->
                                -Objects.requireNonNullElse(
                                        problem.job(vertex).sinceFinishSeconds(),
                                        Double.POSITIVE_INFINITY))
                .thenComparing(byArrival());
    }

    private static boolean isStarving(Vertex vertex) {
        return requireNonNull(vertex.waitedSeconds()) > PATIENCE_SECONDS
                && vertex.formations().stream()
                        .allMatch(
                                each ->
                                        each.width() * vertex.mode(each.mode()).demand().slots()
                                                > 1);
    }
}
