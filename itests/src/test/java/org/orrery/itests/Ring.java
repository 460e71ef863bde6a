package org.orrery.itests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;

/** A member of a gang: it tells the next its node, and prints the one that it is told. */
public final class Ring {
    private Ring() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        int rank = Integer.parseInt(System.getenv("ORRERY_RANK"));
        List<URI> peers =
                Stream.of(System.getenv("ORRERY_PEERS").split(","))
                        .map(peer -> URI.create("tcp://" + peer))
                        .toList();
        try (ServerSocket own =
                new ServerSocket(
                        peers.get(rank).getPort(),
                        1,
                        InetAddress.getByName(peers.get(rank).getHost()))) {
            try (Socket next = reach(peers.get((rank + 1) % peers.size()))) {
                next.getOutputStream().write(System.getenv("ORRERY_NODE").getBytes(UTF_8));
            }
            try (Socket previous = own.accept()) {
                System.out.println(new String(previous.getInputStream().readAllBytes(), UTF_8));
            }
        }
    }

    private static Socket reach(URI peer) throws IOException, InterruptedException {
        while (true) {
            try {
                return new Socket(peer.getHost(), peer.getPort());
            } catch (ConnectException notListeningYet) {
                Thread.sleep(50);
            }
        }
    }
}
