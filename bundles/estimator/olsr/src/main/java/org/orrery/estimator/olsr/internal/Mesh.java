package org.orrery.estimator.olsr.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One routing graph.
 *
 * @param costs from each router to each of its neighbours; every link is there both ways
 * @param viewpoint the router whose daemon gave this graph, if the graph says
 */
record Mesh(
        Map<String, Map<String, Double>> costs, Directory directory, @Nullable String viewpoint) {
    /** The names settle ties, so that the same graph always gives the same routes. */
    private static final Comparator<Step> CHEAPEST_FIRST =
            Comparator.comparingDouble(Step::cost)
                    .thenComparingInt(Step::hops)
                    .thenComparing(Step::router)
                    .thenComparing(Step::previous);

    Set<String> routers() {
        return costs.keySet();
    }

    /** How many other routers are at most this many hops away. */
    int routersAround(String centre, int hops) {
        Set<String> reached = new HashSet<>(Set.of(centre));
        List<String> rim = List.of(centre);
        for (int hop = 0; hop < hops && !rim.isEmpty(); hop++) {
            rim =
                    rim.stream()
                            .flatMap(router -> neighbours(router).keySet().stream())
                            .distinct()
                            .filter(router -> !reached.contains(router))
                            .toList();
            reached.addAll(rim);
        }
        return reached.size() - 1;
    }

    /** The routes that OLSRv2 takes: those of least cost, and among them of fewest hops. */
    Routes routesFrom(String origin) {
        Map<String, String> previous = new HashMap<>();
        Queue<Step> frontier = new PriorityQueue<>(CHEAPEST_FIRST);
        frontier.add(new Step(origin, origin, 0, 0));
        while (!frontier.isEmpty()) {
            Step step = frontier.remove();
            if (previous.putIfAbsent(step.router(), step.previous()) == null) {
                neighbours(step.router())
                        .forEach((next, cost) -> frontier.add(step.onTo(next, cost)));
            }
        }
        return new Routes(origin, previous);
    }

    private Map<String, Double> neighbours(String router) {
        return costs.getOrDefault(router, Map.of());
    }

    /** The routes from one router, as the last hop to each other that it can reach. */
    record Routes(String origin, Map<String, String> previous) {
        /** The routers on the way, with both ends; none if there is no way. */
        List<String> to(String destination) {
            if (!previous.containsKey(destination)) {
                return List.of();
            }
            Deque<String> route = new ArrayDeque<>(List.of(destination));
            while (!route.getFirst().equals(origin)) {
                route.addFirst(requireNonNull(previous.get(route.getFirst())));
            }
            return List.copyOf(route);
        }
    }

    private record Step(String router, String previous, double cost, int hops) {
        Step onTo(String next, double linkCost) {
            return new Step(next, router, cost + linkCost, hops + 1);
        }
    }
}
