package org.orrery.commands.internal.local;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.orrery.api.model.Names;

/**
 * The content of {@code cluster.json}: a cluster's nodes and addresses. The first node is the
 * mapper's.
 *
 * @param broker the broker's URL, which holds no login
 * @param embeddedBroker whether the first node runs that broker
 */
record Roster(int format, String broker, boolean embeddedBroker, List<Entry> nodes) {
    static final int FORMAT = 1;
    static final String LOOPBACK = "127.0.0.1";

    Roster {
        if (format != FORMAT) {
            throw new IllegalArgumentException(
                    "it is in format " + format + ", and this version reads format " + FORMAT);
        }
        requireNonNull(broker, "broker");
        nodes = List.copyOf(nodes);
    }

    String mapper() {
        return nodes.get(0).id();
    }

    int brokerPort() {
        return URI.create(broker).getPort();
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
