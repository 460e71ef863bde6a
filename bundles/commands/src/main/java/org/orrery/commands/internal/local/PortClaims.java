package org.orrery.commands.internal.local;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.orrery.commands.internal.base.Failure;

/**
 * Finds loopback ports for nodes that will take some seconds to bind them. Meanwhile it holds the
 * UDP port of the same number, which keeps a second {@code up} from choosing it too.
 */
final class PortClaims implements AutoCloseable {
    // Below the range from which Linux gives ports to outgoing connections.
    private static final int FIRST_PORT = 20_000;
    private static final int END_PORT = 32_000;
    private static final int MAX_TRIES = 200;

    private final List<DatagramSocket> claims = new ArrayList<>();

    /** Claims {@code preferred} if that is a free port, and else another. */
    int claim(int preferred) throws Failure {
        int port = preferred;
        for (int tries = 0; port <= 0 || !tryClaim(port); tries++) {
            if (tries == MAX_TRIES) {
                throw Failure.noCluster(
                        "no port from "
                                + FIRST_PORT
                                + " to "
                                + END_PORT
                                + " is free on "
                                + Roster.LOOPBACK);
            }
            port = ThreadLocalRandom.current().nextInt(FIRST_PORT, END_PORT);
        }
        return port;
    }

    boolean tryClaim(int port) {
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(address);
            claims.add(new DatagramSocket(address));
            return true;
        } catch (IOException taken) {
            return false;
        }
    }

    @Override
    public void close() {
        claims.forEach(DatagramSocket::close);
    }
}
