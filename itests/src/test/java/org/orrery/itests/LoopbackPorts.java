package org.orrery.itests;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.atomic.AtomicInteger;

/** Ports for the servers that tests start themselves. */
final class LoopbackPorts {
    // Below the ports of clusters and of outgoing connections, which could take one meanwhile.
    private static final AtomicInteger NEXT =
            new AtomicInteger(12_000 + (int) (ProcessHandle.current().pid() % 700) * 10);

    private LoopbackPorts() {}

    static int free() {
        try (ServerSocket probe =
                new ServerSocket(NEXT.getAndIncrement(), 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        } catch (IOException taken) {
            return free();
        }
    }
}
