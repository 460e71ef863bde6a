package org.orrery.node.internal.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.DataTransport;
import org.orrery.api.transport.Peer;
import org.orrery.api.transport.Unreachable;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.PluginSet;

/** The ways from n4 to the files of n5. */
public class PeersTest {
    private static final Peer HOLDER = peer("n5");

    private final List<String> tried = new CopyOnWriteArrayList<>();
    private final PluginSet<DataTransport> transports = new PluginSet<>("transport");
    private final Peers peers = new Peers(transports, "n4", Plugin.PROMPTLY);
    private volatile IOException straightFailure = new Unreachable("n5 does not answer", null);
    private volatile String workingThird = "n2";

    private static Peer peer(String id) {
        return new Peer(id, List.of());
    }

    @Before
    public void install() {
        peers.meet(List.of(peer("n2"), peer("n1"), peer("n4"), HOLDER), "n1");
        DataTransport transport =
                new DataTransport() {
                    @Override
                    public void fetch(Peer peer, Digest digest, long offset, OutputStream sink)
                            throws IOException {
                        tried.add("straight");
                        if (straightFailure != null) {
                            throw straightFailure;
                        }
                    }

                    @Override
                    public void fetchThrough(
                            Peer third,
                            String holder,
                            Digest digest,
                            long offset,
                            OutputStream sink)
                            throws IOException {
                        tried.add(third.node());
                        if (!third.node().equals(workingThird)) {
                            throw new IOException("it cannot either");
                        }
                    }
                };
        transports.add("test", new Plugin<>("test", 0, () -> transport));
    }

    @After
    public void remove() {
        transports.remove("test");
    }

    private List<String> fetch() throws IOException {
        tried.clear();
        return peers.ask(
                List.of(HOLDER),
                source -> {
                    source.copy(Digest.NONE, 0, OutputStream.nullOutputStream());
                    return tried;
                });
    }

    @Test
    public void aWayRoundIsFoundKeptWhileItWorksAndThenGivenUp() throws IOException {
        assertThat(fetch()).containsExactly("straight", "n1", "n2");
        assertThat(fetch()).containsExactly("n2");

        workingThird = "";
        straightFailure = null;
        assertThat(fetch()).containsExactly("n2", "straight");
        assertThat(fetch()).containsExactly("straight");
    }

    @Test
    public void ifNoWayWorksTheStraightOnesFailureIsTold() {
        workingThird = "";

        assertThatThrownBy(this::fetch).hasMessage("n5 does not answer");
    }

    @Test
    public void aHolderThatLacksTheFileIsNotAskedThroughOthers() {
        straightFailure = new IOException("n5 does not have it");

        assertThatThrownBy(this::fetch).hasMessage("n5 does not have it");
        assertThat(tried).containsExactly("straight");
    }
}
