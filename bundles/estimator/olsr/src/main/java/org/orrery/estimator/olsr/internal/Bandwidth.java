package org.orrery.estimator.olsr.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.orrery.api.model.Link;

/** The paper's formula, on one graph of the mesh. */
final class Bandwidth {
    private final Mesh mesh;
    private final int carrierSenseHops;
    private final Map<String, String> routersByNode = new LinkedHashMap<>();
    private final Map<String, Radio> radiosByRouter = new HashMap<>();
    private final Map<String, Mesh.Routes> routesByRouter = new HashMap<>();
    private final Map<String, Integer> sensedByRouter = new HashMap<>();

    private Bandwidth(Mesh mesh, SortedMap<String, Station> stations, int carrierSenseHops) {
        this.mesh = mesh;
        this.carrierSenseHops = carrierSenseHops;
        stations.forEach(
                (node, station) ->
                        station.routers().stream()
                                .filter(mesh.routers()::contains)
                                .findFirst()
                                .ifPresent(router -> place(node, router, station)));
    }

    /** The rate of each pair of nodes, by the first graph that has one for it. */
    static List<Link> links(
            List<Mesh> meshes, SortedMap<String, Station> stations, int carrierSenseHops) {
        Map<List<String>, Link> byPair = new LinkedHashMap<>();
        for (Mesh mesh : meshes) {
            for (Link link : new Bandwidth(mesh, stations, carrierSenseHops).links()) {
                byPair.putIfAbsent(List.of(link.one(), link.other()), link);
            }
        }
        return List.copyOf(byPair.values());
    }

    private List<Link> links() {
        List<Link> links = new ArrayList<>();
        for (var one : routersByNode.entrySet()) {
            for (var other : routersByNode.entrySet()) {
                if (one.getKey().compareTo(other.getKey()) < 0) {
                    between(one.getValue(), other.getValue())
                            .ifPresent(
                                    rate ->
                                            links.add(
                                                    new Link(one.getKey(), other.getKey(), rate)));
                }
            }
        }
        return links;
    }

    private void place(String node, String router, Station station) {
        routersByNode.put(node, router);
        if (station.radio() != null) {
            radiosByRouter.merge(router, station.radio(), Radio::worse);
        }
    }

    /** A {@link Link} has one rate, so it is that of the weakest hop there or back. */
    private OptionalDouble between(String one, String other) {
        return DoubleStream.concat(hopRates(one, other), hopRates(other, one)).min();
    }

    private DoubleStream hopRates(String from, String to) {
        List<String> route = routesByRouter.computeIfAbsent(from, mesh::routesFrom).to(to);
        return IntStream.range(1, route.size())
                .mapToObj(
                        hop -> {
                            String sender = route.get(hop - 1);
                            return worseRadio(sender, route.get(hop))
                                    // Relays need not run Orrery, and then report nothing.
                                    .or(() -> worseRadio(from, to))
                                    .map(radio -> rate(radio, sender));
                        })
                .flatMap(Optional::stream)
                .mapToDouble(Double::doubleValue);
    }

    private double rate(Radio worse, String sender) {
        return worse.idle()
                * worse.capacityBytesPerSecond()
                / sensedByRouter.computeIfAbsent(sender, this::sensedNodes);
    }

    private Optional<Radio> worseRadio(String one, String other) {
        return Stream.of(one, other)
                .filter(radiosByRouter::containsKey)
                .map(radiosByRouter::get)
                .reduce(Radio::worse);
    }

    /** The sender is not among them, so two radios on their own get the whole channel. */
    private int sensedNodes(String sender) {
        Radio radio = radiosByRouter.get(sender);
        return radio != null && radio.hasCount()
                ? Math.max(1, radio.sensedNodes())
                : mesh.routersAround(sender, carrierSenseHops);
    }
}
