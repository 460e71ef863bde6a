package org.orrery.web.internal;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;
import org.orrery.api.transport.Peer;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.cluster.Control;
import org.orrery.protocol.cluster.Refusal;

/** The routes that each node answers for itself. */
final class NodeRoutes {
    private final Control control;

    NodeRoutes(Control control) {
        this.control = control;
    }

    void checkup(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.checkup());
    }

    void caller(Matcher path, Exchange exchange) throws IOException {
        exchange.json(exchange.caller());
    }

    void drain(Matcher path, Exchange exchange) throws Refusal {
        control.drain(exchange.method().equals("PUT"));
        exchange.done();
    }

    void greet(Matcher path, Exchange exchange) throws Refusal, IOException {
        ApiBodies.Greeting greeting = Json.read(exchange.boundedBody(), ApiBodies.Greeting.class);
        Badge caller = exchange.caller();
        Peer candidate =
                caller.role() == Role.CANDIDATE && !greeting.urls().isEmpty()
                        ? new Peer(caller.name(), greeting.urls())
                        : null;
        exchange.json(new ApiBodies.Greeting(control.greet(greeting.roll(), candidate), List.of()));
    }

    void log(Matcher path, Exchange exchange) throws Refusal, IOException {
        long tail = exchange.byteCount("tail");
        exchange.stream(
                control.log(
                        path.group(1),
                        path.group(2),
                        Control.Log.valueOf(path.group(3).toUpperCase(Locale.ROOT)),
                        tail > 0 ? -tail : exchange.byteCount("offset")));
    }
}
