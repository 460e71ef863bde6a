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
        String brokerUrl =
                broker != null ? broker.url() : "tcp://" + Roster.LOOPBACK + ":" + embeddedPort();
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
        return new Roster(Roster.FORMAT, brokerUrl, broker == null, entries);
    }

    private void requireCompatible(Roster old, List<Shape> shapes, @Nullable ExternalBroker broker)
            throws Failure {
        for (String id : running) {
            if (!shapes.contains(old.find(id).orElseThrow().shape())) {
                throw mustGoDown("change or remove " + id);
            }
        }
        if (!shapes.get(0).id().equals(old.mapper())) {
            throw mustGoDown("move the mapper from " + old.mapper());
        }
        if (old.embeddedBroker()
                ? broker != null
                : (broker == null || !broker.url().equals(old.broker()))) {
            throw mustGoDown("change the broker");
        }
    }

    private int embeddedPort() throws Failure {
        if (before == null || running.isEmpty()) {
            return ports.claim(
                    before == null || !before.embeddedBroker() ? 0 : before.brokerPort());
        }
        if (!running.contains(before.mapper()) && !ports.tryClaim(before.brokerPort())) {
            throw mustGoDown(
                    "move the broker from port "
                            + before.brokerPort()
                            + ", which something else has taken");
        }
        return before.brokerPort();
    }

    private static Failure mustGoDown(String change) {
        return Failure.badInput(
                "nodes of this cluster are running; run 'orrery down' first to " + change);
    }
}
