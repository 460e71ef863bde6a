package org.orrery.node.internal.attempt;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sets ports aside for the members of gangs. Only the executor's thread uses it. */
public final class Ports implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Ports.class);

    /** Bound but not listening, so that nothing else is given the port and nothing can connect. */
    private final Map<String, Socket> claims = new HashMap<>();

    /**
     * The {@code host:port} of an assignment on the node that has these URLs, unless no port is to
     * be had.
     */
    public Optional<String> claim(String assignment, List<String> urls) {
        Socket socket = claims.computeIfAbsent(assignment, id -> new Socket());
        try {
            if (!socket.isBound()) {
                socket.bind(null);
            }
            return Optional.of(
                    URI.create(urls.stream().findFirst().orElse("https://127.0.0.1")).getHost()
                            + ":"
                            + socket.getLocalPort());
        } catch (IOException | IllegalArgumentException e) {
            LOG.warn("The assignment {} gets no port for now: {}", assignment, e.getMessage());
            release(assignment);
            return Optional.empty();
        }
    }

    public void release(String assignment) {
        Socket socket = claims.remove(assignment);
        try {
            if (socket != null) {
                socket.close();
            }
        } catch (IOException e) {
            LOG.warn("The port of {} was not released: {}", assignment, e.getMessage());
        }
    }

    @Override
    public void close() {
        List.copyOf(claims.keySet()).forEach(this::release);
    }
}
