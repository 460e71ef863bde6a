package org.orrery.commands.internal.local;

import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.orrery.api.model.Names;

/**
 * The content of {@code cluster.json}: a cluster's nodes and addresses.
 *
 * @param candidates the nodes that can be the mapper, best first
 * @param brokers the brokers' URLs, which hold no login
 * @param embeddedBrokers whether each candidate runs the broker at its own place in that list
 */
record Roster(
        int format,
        List<String> candidates,
        List<String> brokers,
        boolean embeddedBrokers,
        List<Entry> nodes) {
    static final int FORMAT = 1;
    static final String LOOPBACK = "127.0.0.1";

    Roster {
        if (format != FORMAT) {
            throw new IllegalArgumentException(
                    "it is in format " + format + ", and this version reads format " + FORMAT);
        }
        candidates = List.copyOf(candidates);
        brokers = List.copyOf(brokers);
        nodes = List.copyOf(nodes);
        if (brokers.size() != (embeddedBrokers ? candidates.size() : 1)) {
            throw new IllegalArgumentException(
                    "it must name one broker for each candidate, or one external broker");
        }
        if (nodes.stream().map(Entry::id).noneMatch(candidates::contains)) {
            throw new IllegalArgumentException("none of its nodes is a candidate");
        }
    }

    List<String> candidateUrls() {
        return candidates.stream().flatMap(id -> find(id).stream()).map(Entry::url).toList();
    }

    /** The port of a node's embedded broker, or 0 if it has none. */
    int brokerPort(String node) {
        return embeddedBrokers && candidates.contains(node)
                ? URI.create(brokers.get(candidates.indexOf(node))).getPort()
                : 0;
    }

    Optional<Entry> find(String id) {
        return nodes.stream().filter(node -> node.id().equals(id)).findAny();
    }

    /**
     * One node.
     *
     * @param consolePort 0 if it has no console
     */
    record Entry(Shape shape, String url, int consolePort) {
        Entry {
            Names.require(shape.id());
        }

        String id() {
            return shape.id();
        }

        int httpPort() {
            return URI.create(url).getPort();
        }
    }
}
