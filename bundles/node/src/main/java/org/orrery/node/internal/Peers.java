package org.orrery.node.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.DataTransport;
import org.orrery.api.transport.Peer;
import org.orrery.store.BlobSource;

/** Other nodes' stores, through whichever transports are installed. */
final class Peers {
    private final PluginSet<DataTransport> transports;

    private final Traffic traffic = new Traffic(System::nanoTime);

    Peers(PluginSet<DataTransport> transports) {
        this.transports = transports;
    }

    /**
     * Runs an errand with each peer and transport in turn, until it succeeds. Each try goes on from
     * the byte at which the one before stopped.
     */
    <T> T ask(List<Peer> peers, Errand<T> errand) throws IOException {
        IOException failure = null;
        for (BlobSource source : sources(peers)) {
            try {
                return errand.with(source);
            } catch (IOException e) {
                failure = e;
            } catch (RuntimeException e) {
                failure = new IOException(String.valueOf(e.getMessage()), e);
            }
        }
        throw requireNonNull(failure);
    }

    /** All that has come through here. */
    Traffic traffic() {
        return traffic;
    }

    /** Fetches a blob only to time it, through the transport that a fetch would try first. */
    void probe(Peer peer, Digest blob, OutputStream sink) throws IOException {
        for (Plugin<DataTransport> transport : transports.all().stream().limit(1).toList()) {
            try (OutputStream timed = traffic.timed(peer.node(), true, sink)) {
                transport.run(Plugin.PROMPTLY, service -> service.fetch(peer, blob, 0, timed));
            }
        }
    }

    /** Never empty, since the store may hold what is wanted already and then asks nobody. */
    private List<BlobSource> sources(List<Peer> peers) {
        List<BlobSource> sources = new ArrayList<>();
        for (Peer peer : peers) {
            for (Plugin<DataTransport> transport : transports.all()) {
                sources.add(
                        (digest, offset, sink) -> {
                            try (OutputStream timed = traffic.timed(peer.node(), false, sink)) {
                                transport.run(
                                        Plugin.UNTIL_DONE,
                                        service -> service.fetch(peer, digest, offset, timed));
                            }
                        });
            }
        }
        if (sources.isEmpty()) {
            String lack =
                    peers.isEmpty()
                            ? "no other node in reach has it"
                            : "no data transport is installed";
            sources.add(
                    (digest, offset, sink) -> {
                        throw new IOException(lack);
                    });
        }
        return sources;
    }

    /** Something that needs blobs from elsewhere. */
    interface Errand<T> {
        T with(BlobSource source) throws IOException;
    }
}
