package org.orrery.estimator.olsr.internal;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads one NetworkGraph, with what olsrd2 adds to it under {@code properties}. */
final class GraphReader {
    /** olsrd2 lists its own and other routers' attached networks as nodes of these types. */
    private static final Set<String> NETWORK_TYPES = Set.of("lan", "attached");

    /** Where there are no costs, routes are the shortest in hops. */
    private static final double HOP_COST = 1;

    private final Directory directory = new Directory();
    private final Set<String> networks = new HashSet<>();
    private final Map<String, Map<String, Double>> costs = new HashMap<>();
    private final Map<String, Map<String, Double>> costsBack = new HashMap<>();

    private GraphReader() {}

    static Mesh read(Field graph) throws IOException {
        return new GraphReader().mesh(graph);
    }

    private Mesh mesh(Field graph) throws IOException {
        for (Field node : graph.get("nodes").items()) {
            addNode(node);
        }
        List<Field> links = graph.get("links").items();
        // Among links that have costs, no guess at a missing one is safe: it could draw every
        // route.
        boolean hasCosts = links.stream().anyMatch(link -> link.get("cost").isPresent());
        for (Field link : links) {
            addLink(link, hasCosts ? link.get("cost").amount() : HOP_COST);
        }
        // A link that is listed one way works both ways, but each way's own entry comes first.
        costsBack.forEach((router, back) -> back.forEach(neighbours(costs, router)::putIfAbsent));
        Field viewpoint = graph.get("router_id");
        boolean hasViewpoint = !viewpoint.textOr("").isBlank();
        return new Mesh(costs, directory, hasViewpoint ? router(viewpoint) : null);
    }

    private void addNode(Field node) throws IOException {
        String id = node.get("id").text();
        Field properties = node.get("properties");
        if (NETWORK_TYPES.contains(properties.get("type").textOr("")) || isNetwork(id)) {
            networks.add(id);
            return;
        }
        addRouter(id);
        // olsrd2's ids are not addresses: id_10.0.0.1.
        directory.addAddress(id, properties.get("router_addr").textOr(id));
        Field addresses = node.get("local_addresses");
        if (addresses.isPresent()) {
            for (Field address : addresses.items()) {
                directory.addAddress(id, address.text());
            }
        }
    }

    private void addLink(Field link, double cost) throws IOException {
        Field source = link.get("source");
        Field target = link.get("target");
        Field properties = link.get("properties");
        if (networks.contains(source.text())) {
            return;
        }
        String from = router(source);
        if (networks.contains(target.text())) {
            Prefix.parse(properties.get("target_addr").textOr(target.text()))
                    .ifPresent(network -> directory.addNetwork(from, network));
            return;
        }
        String to = router(target);
        Field inCost = properties.get("in_cost");
        double costBack = inCost.isPresent() ? inCost.amount() : cost;
        // Two interfaces of one router may hear each other, and two routers may have several links.
        if (!from.equals(to)) {
            neighbours(costs, from).merge(to, cost, Math::min);
            neighbours(costsBack, to).merge(from, costBack, Math::min);
        }
    }

    /** olsrd2 takes links from HELLO messages and nodes from TC messages, so a node may lag. */
    private String router(Field name) throws IOException {
        Set<String> routers = directory.routersNamed(name.text());
        if (routers.size() > 1) {
            throw name.fault("the routers " + routers + " all claim " + name.text());
        }
        return routers.isEmpty() ? addRouter(name.text()) : routers.iterator().next();
    }

    private String addRouter(String id) {
        directory.addRouter(id);
        costs.putIfAbsent(id, new HashMap<>());
        return id;
    }

    private static boolean isNetwork(String id) {
        return id.contains("/") && Prefix.parse(id).isPresent();
    }

    private static Map<String, Double> neighbours(
            Map<String, Map<String, Double>> table, String router) {
        return table.computeIfAbsent(router, any -> new HashMap<>());
    }
}
