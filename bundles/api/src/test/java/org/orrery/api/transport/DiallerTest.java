package org.orrery.api.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Closeable;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.After;
import org.junit.Test;

public class DiallerTest {
    private static final Duration LIMIT = Duration.ofMinutes(1);

    private final Dialler dialler = new Dialler();
    private final List<Closeable> sockets = new ArrayList<>();

    @After
    public void close() throws IOException {
        for (Closeable socket : sockets) {
            socket.close();
        }
    }

    private String listening() throws IOException {
        ServerSocket socket = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
        sockets.add(socket);
        return "https://127.0.0.1:" + socket.getLocalPort();
    }

    private String closed() throws IOException {
        Socket socket = new Socket();
        sockets.add(socket);
        socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        return "https://127.0.0.1:" + socket.getLocalPort();
    }

    @Test
    public void itPassesOverAddressesThatLeadNowhere() throws IOException {
        String good = listening();

        assertThat(dialler.pick(new Peer("n2", List.of(closed(), "no address", good)), LIMIT))
                .isEqualTo(good);
    }

    @Test
    public void anAddressOfAnotherMachineIsLeftAndTheRightOneKept() throws IOException {
        Peer peer = new Peer("n2", List.of(listening(), listening()));
        List<String> tried = new ArrayList<>();
        Dialler.Opening<String> refusingTheFirst =
                url -> {
                    tried.add(url);
                    if (url.equals(tried.get(0))) {
                        throw new IOException("n3 answers there");
                    }
                    return url;
                };

        String right = dialler.reach(peer, LIMIT, refusingTheFirst);

        assertThat(dialler.reach(peer, LIMIT, refusingTheFirst)).isEqualTo(right);
        assertThat(tried).hasSize(3).endsWith(right, right);
    }

    @Test
    public void anAddressThatHasFailedGetsAnotherChanceOnceTheRestHave() throws IOException {
        String good = listening();
        Peer peer = new Peer("n2", List.of(closed(), good));
        dialler.failed(peer, good);

        assertThatThrownBy(() -> dialler.pick(peer, LIMIT)).isInstanceOf(ConnectException.class);
        assertThat(dialler.pick(peer, LIMIT)).isEqualTo(good);
    }
}
