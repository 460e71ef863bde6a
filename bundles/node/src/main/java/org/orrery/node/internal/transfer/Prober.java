package org.orrery.node.internal.transfer;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.api.transport.Peer;
import org.orrery.node.internal.home.ProbeBlob;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fetches a few bytes over idle links, only to time them. It tries each link once, and after that
 * only while the cluster has work, so an idle cluster stays silent. Not thread-safe.
 */
final class Prober {

    private static final Logger LOG = LoggerFactory.getLogger(Prober.class);

    /** A slow link is not held for longer than this. */
    private static final Duration LONGEST = Duration.ofMillis(800);

    private final Peers peers;
    private final Traffic traffic;
    private final Map<String, Long> triedAtNanos = new HashMap<>();

    Prober(Peers peers, Traffic traffic) {
        this.peers = peers;
        this.traffic = traffic;
    }

    /** Probes the link that has been idle longest, if that is long enough. */
    void probeOne(List<Peer> others, boolean hasWork, double idleSeconds) {
        triedAtNanos.keySet().retainAll(others.stream().map(Peer::node).toList());
        others.stream()
                .filter(
                        peer ->
                                hasWork
                                        ? idleSeconds(peer) >= idleSeconds
                                        : Double.isInfinite(idleSeconds(peer)))
                .max(Comparator.comparingDouble(this::idleSeconds))
                .ifPresent(this::probe);
    }

    private double idleSeconds(Peer peer) {
        Long tried = triedAtNanos.get(peer.node());
        return Math.min(
                traffic.idleSeconds(peer.node()),
                tried == null ? Double.POSITIVE_INFINITY : (System.nanoTime() - tried) / 1e9);
    }

    private void probe(Peer peer) {
        triedAtNanos.put(peer.node(), System.nanoTime());
        try {
            peers.probe(peer, ProbeBlob.DIGEST, new Impatient());
        } catch (IOException cutShort) {
            LOG.debug("The probe of {} has ended: {}", peer.node(), cutShort.getMessage());
        }
    }

    /** Discards what it is given, and refuses more once the probe has lasted long enough. */
    private static final class Impatient extends OutputStream {
        private @Nullable Long firstAtNanos;

        @Override
        public void write(int value) throws IOException {
            write(new byte[1], 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (firstAtNanos == null) {
                firstAtNanos = System.nanoTime();
            } else if (System.nanoTime() - firstAtNanos >= LONGEST.toNanos()) {
                throw new IOException("enough has come");
            }
        }
    }
}
