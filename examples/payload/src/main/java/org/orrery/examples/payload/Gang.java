package org.orrery.examples.payload;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The members of a gang, each joined to every other by a socket. */
final class Gang implements AutoCloseable {
    /**
     * Members start within a moment of each other, and one that does not is Orrery's to deal with.
     */
    private static final int PATIENCE_MILLIS = 60_000;

    private static final int REDIAL_MILLIS = 20;

    private final int rank;
    private final int size;
    private final Map<Integer, Socket> sockets = new TreeMap<>();

    /** Each member calls those of lower rank, and says who it is. */
    Gang(Surroundings task) throws IOException, InterruptedException {
        rank = task.rank();
        size = task.size();
        if (size == 1) {
            return;
        }
        List<InetSocketAddress> peers =
                Stream.of(task.environment().getOrDefault("ORRERY_PEERS", "").split(",", -1))
                        .map(peer -> URI.create("tcp://" + peer))
                        .map(peer -> new InetSocketAddress(peer.getHost(), peer.getPort()))
                        .toList();
        try (ServerSocket server =
                new ServerSocket(peers.get(rank).getPort(), size, peers.get(rank).getAddress())) {
            server.setSoTimeout(PATIENCE_MILLIS);
            for (int other = 0; other < rank; other++) {
                Socket socket = dial(peers.get(other));
                sockets.put(other, socket);
                socket.getOutputStream().write(rank);
            }
            while (sockets.size() < size - 1) {
                Socket socket = server.accept();
                sockets.put(socket.getInputStream().read(), socket);
            }
        }
    }

    /**
     * The first of so many rows that falls to a member. Each has those up to the next member's
     * first.
     */
    int firstRow(int member, int rows) {
        return member * rows / size;
    }

    /** Sends each member its own message, and returns what each has sent, by rank. */
    List<byte[]> exchange(IntFunction<byte[]> messageFor) throws IOException {
        List<byte[]> received = new ArrayList<>();
        for (int other = 0; other < size; other++) {
            Socket socket = sockets.get(other);
            if (socket == null) {
                received.add(messageFor.apply(other));
            } else if (other < rank) {
                // Of each pair the lower speaks first, or both could wait with full buffers.
                received.add(receive(socket));
                send(socket, messageFor.apply(other));
            } else {
                send(socket, messageFor.apply(other));
                received.add(receive(socket));
            }
        }
        return received;
    }

    @Override
    public void close() throws IOException {
        for (Socket socket : sockets.values()) {
            socket.close();
        }
    }

    private static void send(Socket socket, byte[] message) throws IOException {
        DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
        out.writeInt(message.length);
        out.write(message);
        out.flush();
    }

    private static byte[] receive(Socket socket) throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        byte[] message = new byte[in.readInt()];
        in.readFully(message);
        return message;
    }

    private static Socket dial(InetSocketAddress peer) throws IOException, InterruptedException {
        for (int waited = 0; ; waited += REDIAL_MILLIS) {
            try {
                return new Socket(peer.getAddress(), peer.getPort());
            } catch (ConnectException notListeningYet) {
                if (waited >= PATIENCE_MILLIS) {
                    throw notListeningYet;
                }
                Thread.sleep(REDIAL_MILLIS);
            }
        }
    }
}
