package org.orrery.engine.estimate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Link;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.planning.Rates;
import org.orrery.protocol.cluster.LinkView;

/** The rates between nodes, from their settings and from estimators. */
public final class Links {
    private final List<Node> nodes;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<Link> settings;
    private final Rates stated;
    private final Map<List<Integer>, LinkView> estimated = new HashMap<>();

    /** Starts from what the nodes' settings state. */
    public Links(Network network) {
        nodes = network.nodes().stream().filter(node -> !node.isAnnex()).toList();
        nodes.forEach(node -> numbers.put(node.id(), numbers.size()));
        settings = network.links();
        stated = new Rates(new Network(nodes, settings), Double.POSITIVE_INFINITY);
    }

    /**
     * Takes an estimator's word for the pairs that no earlier one has spoken of. A stated rate is a
     * ceiling, since it may be all that Orrery is meant to use.
     */
    public void add(String estimator, List<Link> links) {
        for (Link link : links) {
            Integer one = numbers.get(link.one());
            Integer other = numbers.get(link.other());
            if (one != null && other != null) {
                double ceiling = stated.bytesPerSecond(one, other);
                estimated.putIfAbsent(
                        List.of(Math.min(one, other), Math.max(one, other)),
                        link.bytesPerSecond() < ceiling
                                ? view(one, other, link.bytesPerSecond(), estimator)
                                : view(one, other, ceiling, null));
            }
        }
    }

    /** Every pair whose rate is stated or estimated. */
    public List<LinkView> all() {
        List<LinkView> all = new ArrayList<>();
        for (int one = 0; one < nodes.size(); one++) {
            for (int other = one + 1; other < nodes.size(); other++) {
                LinkView link =
                        estimated.getOrDefault(
                                List.of(one, other),
                                view(one, other, stated.bytesPerSecond(one, other), null));
                if (Double.isFinite(link.bytesPerSecond())) {
                    all.add(link);
                }
            }
        }
        return all;
    }

    /** The same, for a snapshot. */
    public List<Link> forPlanning() {
        return estimated.isEmpty()
                ? settings
                : all().stream()
                        .map(link -> new Link(link.one(), link.other(), link.bytesPerSecond()))
                        .toList();
    }

    private LinkView view(int one, int other, double bytesPerSecond, @Nullable String estimator) {
        return new LinkView(
                nodes.get(Math.min(one, other)).id(),
                nodes.get(Math.max(one, other)).id(),
                bytesPerSecond,
                estimator);
    }
}
