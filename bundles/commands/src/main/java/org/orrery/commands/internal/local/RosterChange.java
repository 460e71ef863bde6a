package org.orrery.commands.internal.local;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.Failure;

/**
 * Works out a cluster's next roster. What running nodes depend on stays as it is, or the change is
 * refused.
 */
final class RosterChange {
    /** How many of the first nodes can be the mapper. */
    private static final int CANDIDATES = 3;

    private final @Nullable Roster before;
    private final Set<String> running;
    private final PortClaims ports;

    RosterChange(@Nullable Roster before, Set<String> running, PortClaims ports) {
        this.before = before;
        this.running = running;
        this.ports = ports;
    }

    Roster to(List<Shape> shapes, @Nullable ExternalBroker broker, boolean withConsoles)
            throws Failure {
        if (before != null && !running.isEmpty()) {
            requireCompatible(before, shapes, broker);
        }
        List<String> candidates =
                before != null && !running.isEmpty()
                        ? before.candidates()
                        : shapes.stream().limit(CANDIDATES).map(Shape::id).toList();
        List<String> brokers = new ArrayList<>();
        if (broker != null) {
            brokers.add(broker.url());
        } else {
            for (String candidate : candidates) {
                brokers.add("tcp://" + Roster.LOOPBACK + ":" + brokerPort(candidate));
            }
        }
        List<Roster.Entry> entries = new ArrayList<>();
        for (Shape shape : shapes) {
            Optional<Roster.Entry> old =
                    Optional.ofNullable(before).flatMap(roster -> roster.find(shape.id()));
            if (running.contains(shape.id())) {
                entries.add(old.orElseThrow());
            } else {
                String url =
                        "http://"
                                + Roster.LOOPBACK
                                + ":"
                                + ports.claim(old.map(Roster.Entry::httpPort).orElse(0));
                entries.add(
                        new Roster.Entry(
                                shape,
                                url,
                                withConsoles
                                        ? ports.claim(old.map(Roster.Entry::consolePort).orElse(0))
                                        : 0));
            }
        }
        return new Roster(Roster.FORMAT, candidates, brokers, broker == null, entries);
    }

    private void requireCompatible(Roster old, List<Shape> shapes, @Nullable ExternalBroker broker)
            throws Failure {
        for (String id : running) {
            if (!shapes.contains(old.find(id).orElseThrow().shape())) {
                throw mustGoDown("change or remove " + id);
            }
        }
        if (shapes.stream().map(Shape::id).noneMatch(old.candidates()::contains)) {
            throw mustGoDown("remove the last node that can be the mapper");
        }
        if (old.embeddedBrokers()
                ? broker != null
                : (broker == null || !old.brokers().contains(broker.url()))) {
            throw mustGoDown("change the broker");
        }
    }

    private int brokerPort(String candidate) throws Failure {
        int port = before == null ? 0 : before.brokerPort(candidate);
        if (running.isEmpty()) {
            return ports.claim(port);
        }
        if (!running.contains(candidate) && !ports.tryClaim(port)) {
            throw mustGoDown(
                    "move the broker of "
                            + candidate
                            + " from port "
                            + port
                            + ", which something else has taken");
        }
        return port;
    }

    private static Failure mustGoDown(String change) {
        return Failure.badInput(
                "nodes of this cluster are running; run 'orrery down' first to " + change);
    }
}
