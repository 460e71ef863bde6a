package org.orrery.node.internal.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.orrery.api.estimate.Transfer;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.DataTransport;
import org.orrery.api.transport.Peer;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.PluginSet;
import org.orrery.node.internal.home.ProbeBlob;

public class ProberTest {
    private static final List<Peer> OTHERS =
            List.of(new Peer("n2", List.of()), new Peer("n3", List.of()));

    private final List<String> asked = new CopyOnWriteArrayList<>();
    private final PluginSet<DataTransport> transports = new PluginSet<>("transport");
    private final Peers peers = new Peers(transports, "n1", Plugin.PROMPTLY);
    private final Prober prober = new Prober(peers, peers.traffic());

    @Before
    public void install() {
        DataTransport transport =
                (peer, digest, offset, sink) -> {
                    asked.add(peer.node());
                    if (peer.node().equals("n3")
                            || !digest.equals(Digest.of(ProbeBlob.open(0).readAllBytes()))) {
                        throw new IOException("it has no such blob");
                    }
                    ProbeBlob.open(offset).transferTo(sink);
                };
        transports.add("fake", new Plugin<>("fake", 0, () -> transport));
    }

    @After
    public void uninstall() {
        transports.remove("fake");
    }

    @Test
    public void anIdleClusterTriesEachLinkOnceEvenIfThatFails() {
        for (int round = 0; round < 5; round++) {
            prober.probeOne(OTHERS, false, Double.MIN_VALUE);
        }

        assertThat(asked).containsExactlyInAnyOrder("n2", "n3");
        assertThat(peers.traffic().transfers())
                .extracting(Transfer::from, Transfer::isProbe)
                .containsExactly(tuple("n2", true));
    }

    @Test
    public void aClusterWithWorkProbesAgainOnlyWhatHasBeenIdleLongEnough() {
        for (int round = 0; round < 5; round++) {
            prober.probeOne(OTHERS, true, 3_600);
        }
        assertThat(asked).hasSize(2);

        prober.probeOne(OTHERS, true, 0);
        assertThat(asked).hasSize(3);
    }
}
