package org.orrery.node.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Identity;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.DataTransport;
import org.orrery.api.transport.Peer;
import org.orrery.api.transport.Relay;
import org.orrery.api.transport.Unreachable;
import org.orrery.store.BlobSource;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Other nodes' stores, through whichever transports are installed, and through a third node where
 * there is no way straight there.
 */
@Component(service = {Peers.class, Relay.class})
public final class Peers implements Relay {
    /** Third nodes that one fetch tries for one holder. The next fetch tries others. */
    private static final int MAX_THIRDS = 4;

    /** How long a way round that works is taken before the straight one gets another try. */
    private static final Duration DETOUR_MEMORY = Duration.ofMinutes(5);

    private final PluginSet<DataTransport> transports;
    private final String node;
    private final Traffic traffic = new Traffic(System::nanoTime);
    private final Map<String, Detour> detours = new ConcurrentHashMap<>();
    private volatile Neighbours neighbours = new Neighbours(List.of(), "");

    @Activate
    public Peers(@Reference Plugins plugins, @Reference Identity identity) {
        this(plugins.transports, identity.node());
    }

    Peers(PluginSet<DataTransport> transports, String node) {
        this.transports = transports;
        this.node = node;
    }

    /** A map has come from {@code mapper}, which hears these nodes. */
    void meet(List<Peer> members, String mapper) {
        neighbours = new Neighbours(members, mapper);
    }

    /**
     * Runs an errand with each holder and transport in turn, until it succeeds. Each try goes on
     * from the byte at which the one before stopped.
     */
    <T> T ask(List<Peer> holders, Errand<T> errand) throws IOException {
        Deque<Way> ways = new ArrayDeque<>();
        for (Peer holder : holders) {
            Detour known = detours.get(holder.node());
            if (known != null
                    && System.nanoTime() - known.foundAtNanos() < DETOUR_MEMORY.toNanos()) {
                member(known.third()).ifPresent(third -> ways.addAll(ways(holder, third)));
            }
            ways.addAll(ways(holder, null));
        }
        if (ways.isEmpty()) {
            // The store may hold what is wanted already, and then asks nobody.
            String lack =
                    holders.isEmpty()
                            ? "no other node in reach has it"
                            : "no data transport is installed";
            return errand.with(
                    (digest, offset, sink) -> {
                        throw new IOException(lack);
                    });
        }
        return tryEach(ways, errand);
    }

    @Override
    public void copy(String holder, Digest digest, long offset, OutputStream sink)
            throws IOException {
        Peer peer =
                member(holder)
                        .orElseThrow(() -> new IOException(node + " does not hear " + holder));
        // The caller's pace would pass for this link's, so the bytes are not timed.
        firstTransport()
                .run(Plugin.UNTIL_DONE, service -> service.fetch(peer, digest, offset, sink));
    }

    /** All that has come through here. */
    Traffic traffic() {
        return traffic;
    }

    /** Fetches a blob only to time it, through the transport that a fetch would try first. */
    void probe(Peer peer, Digest blob, OutputStream sink) throws IOException {
        try (OutputStream timed = traffic.timed(peer.node(), true, sink)) {
            firstTransport().run(Plugin.PROMPTLY, service -> service.fetch(peer, blob, 0, timed));
        }
    }

    private <T> T tryEach(Deque<Way> ways, Errand<T> errand) throws IOException {
        Set<String> unreachable = new HashSet<>();
        IOException failure = null;
        while (!ways.isEmpty() && (failure == null || !Thread.currentThread().isInterrupted())) {
            Way way = ways.remove();
            try {
                return errand.with((digest, offset, sink) -> fetch(way, digest, offset, sink));
            } catch (IOException | RuntimeException e) {
                if (way.third() == null
                        && e instanceof Unreachable
                        && unreachable.add(way.holder().node())) {
                    thirds(way.holder()).forEach(third -> ways.addAll(ways(way.holder(), third)));
                }
                // Why the straight way failed says more than why a way round did.
                if (failure == null || way.third() == null) {
                    failure =
                            e instanceof IOException own
                                    ? own
                                    : new IOException(String.valueOf(e.getMessage()), e);
                }
            }
        }
        throw requireNonNull(failure);
    }

    private void fetch(Way way, Digest digest, long offset, OutputStream sink) throws IOException {
        String holder = way.holder().node();
        Peer third = way.third();
        try (OutputStream timed = traffic.timed(holder, false, sink)) {
            if (third == null) {
                way.transport()
                        .run(
                                Plugin.UNTIL_DONE,
                                service -> service.fetch(way.holder(), digest, offset, timed));
                detours.remove(holder);
            } else {
                way.transport()
                        .run(
                                Plugin.UNTIL_DONE,
                                service ->
                                        service.fetchThrough(third, holder, digest, offset, timed));
                detours.merge(
                        holder, new Detour(third.node(), System.nanoTime()), Detour::unlessKnown);
            }
        }
    }

    private List<Way> ways(Peer holder, @Nullable Peer third) {
        return transports.all().stream()
                .map(transport -> new Way(transport, holder, third))
                .toList();
    }

    /** The mapper's node comes first, since both ends are most likely connected to its broker. */
    private List<Peer> thirds(Peer holder) {
        Neighbours known = neighbours;
        List<Peer> others = new ArrayList<>(known.members());
        Collections.shuffle(others);
        return others.stream()
                .filter(peer -> !peer.node().equals(node) && !peer.node().equals(holder.node()))
                .sorted(Comparator.comparing(peer -> !peer.node().equals(known.mapper())))
                .limit(MAX_THIRDS)
                .toList();
    }

    private Optional<Peer> member(String id) {
        return neighbours.members().stream().filter(peer -> peer.node().equals(id)).findAny();
    }

    private Plugin<DataTransport> firstTransport() throws IOException {
        return transports.all().stream()
                .findFirst()
                .orElseThrow(() -> new IOException("no data transport is installed"));
    }

    /** Something that needs blobs from elsewhere. */
    interface Errand<T> {
        T with(BlobSource source) throws IOException;
    }

    private record Neighbours(List<Peer> members, String mapper) {}

    private record Way(Plugin<DataTransport> transport, Peer holder, @Nullable Peer third) {}

    private record Detour(String third, long foundAtNanos) {
        /** Using a detour does not make it last longer. */
        Detour unlessKnown(Detour found) {
            return found.foundAtNanos - foundAtNanos < DETOUR_MEMORY.toNanos()
                    ? new Detour(found.third, foundAtNanos)
                    : found;
        }
    }
}
