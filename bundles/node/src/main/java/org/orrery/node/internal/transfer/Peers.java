package org.orrery.node.internal.transfer;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.DataTransport;
import org.orrery.api.transport.Peer;
import org.orrery.api.transport.Relay;
import org.orrery.api.transport.Unreachable;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.PluginSet;
import org.orrery.node.internal.guard.Plugins;
import org.orrery.node.internal.home.Home;
import org.orrery.protocol.model.Seconds;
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

    /** How long a way round that works is taken before the usual one gets another try. */
    private static final Duration DETOUR_MEMORY = Duration.ofMinutes(5);

    public static final String NO_TRANSPORT = "no data transport is installed";

    private final PluginSet<DataTransport> transports;
    private final String node;
    private final Duration patience;
    private final Traffic traffic = new Traffic(System::nanoTime);
    private final Map<String, Detour> detours = new ConcurrentHashMap<>();
    private volatile Neighbours neighbours = new Neighbours(List.of(), "");

    /** A transport's own time-outs are shorter than the longest that a node may be silent. */
    @Activate
    public Peers(@Reference Plugins plugins, @Reference Home home) {
        this(plugins.transports, home.node(), Seconds.of(home.settings().longestPatienceSeconds()));
    }

    public Peers(PluginSet<DataTransport> transports, String node, Duration patience) {
        this.transports = transports;
        this.node = node;
        this.patience = patience;
    }

    /** A map has come from {@code mapper}, which hears these nodes. */
    public void meet(List<Peer> members, String mapper) {
        neighbours = new Neighbours(members, mapper);
    }

    /**
     * Runs an errand with each transport and holder in turn, until it succeeds. Each try goes on
     * from the byte at which the one before stopped.
     */
    public <T> T ask(List<Peer> holders, Errand<T> errand) throws IOException {
        return ask(holders, errand, (holder, bytes) -> {});
    }

    /** The same, telling how many bytes each try has brought from a holder. */
    public <T> T ask(List<Peer> holders, Errand<T> errand, ObjLongConsumer<String> brought)
            throws IOException {
        List<Way> ways = ways(holders);
        if (ways.isEmpty()) {
            // The store may hold what is wanted already, and then asks nobody.
            String lack = holders.isEmpty() ? "no other node in reach has it" : NO_TRANSPORT;
            return errand.with(
                    (digest, offset, sink) -> {
                        throw new IOException(lack);
                    });
        }
        return new Search<>(ways, errand, brought).run();
    }

    @Override
    public void copy(String holder, Digest digest, long offset, OutputStream sink)
            throws IOException {
        Peer peer =
                member(holder)
                        .orElseThrow(() -> new IOException(node + " does not hear " + holder));
        Vigil passed = new Vigil(sink);
        IOException failure = new IOException(NO_TRANSPORT);
        for (Way way : straightWays(peer)) {
            try {
                // The caller's pace would pass for this link's, so the bytes are not timed.
                way.fetch(digest, offset, passed, patience);
                remember(way, failure instanceof Unreachable);
                return;
            } catch (IOException e) {
                if (passed.hasMoved() || Thread.currentThread().isInterrupted()) {
                    // The caller knows what it has, and asks again from there.
                    throw e;
                }
                failure = e;
            }
        }
        throw failure;
    }

    /** The other nodes that the last map named, the mapper's first. */
    public List<Peer> others() {
        Neighbours known = neighbours;
        return known.members().stream()
                .filter(peer -> !peer.node().equals(node))
                .sorted(Comparator.comparing(peer -> !peer.node().equals(known.mapper())))
                .toList();
    }

    /** All that has come through here. */
    Traffic traffic() {
        return traffic;
    }

    /** Fetches a blob only to time it, through the transport that a fetch would try first. */
    void probe(Peer peer, Digest blob, OutputStream sink) throws IOException {
        Way way =
                straightWays(peer).stream()
                        .findFirst()
                        .orElseThrow(() -> new IOException(NO_TRANSPORT));
        try (OutputStream timed = traffic.timed(peer.node(), true, sink)) {
            way.fetch(blob, 0, timed, patience);
        }
    }

    /** A holder that is dead fails quickly on one transport and slowly on another. */
    private List<Way> ways(List<Peer> holders) {
        Set<Way> ways = new LinkedHashSet<>();
        for (Plugin<DataTransport> transport : transports.inTurn()) {
            for (Peer holder : holders) {
                detour(holder).ifPresent(ways::add);
                ways.add(new Way(transport, holder, null));
            }
        }
        return List.copyOf(ways);
    }

    private List<Way> straightWays(Peer holder) {
        return ways(List.of(holder)).stream().filter(way -> way.third() == null).toList();
    }

    private Optional<Way> detour(Peer holder) {
        Detour known = detours.get(holder.node());
        if (known == null || known.hasLapsed()) {
            return Optional.empty();
        }
        String third = known.third();
        return transports
                .find(known.transport())
                .filter(transport -> !transport.isSetAside())
                .flatMap(
                        transport ->
                                third == null
                                        ? Optional.of(new Way(transport, holder, null))
                                        : member(third)
                                                .map(peer -> new Way(transport, holder, peer)));
    }

    /**
     * A way has worked. Using a detour does not make it last longer.
     *
     * @param isAfterDeadEnd whether one before it led nowhere, which is what takes time
     */
    private void remember(Way way, boolean isAfterDeadEnd) {
        Peer third = way.third();
        if (third == null && transports.inTurn().indexOf(way.transport()) == 0) {
            detours.remove(way.holder().node());
        } else if (isAfterDeadEnd) {
            detours.merge(
                    way.holder().node(),
                    new Detour(
                            way.transport().name(),
                            third == null ? null : third.node(),
                            System.nanoTime()),
                    (known, found) ->
                            known.hasLapsed()
                                    ? found
                                    : new Detour(found.transport, found.third, known.foundAtNanos));
        }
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

    /** Something that needs blobs from elsewhere. */
    public interface Errand<T> {
        T with(BlobSource source) throws IOException;
    }

    private record Neighbours(List<Peer> members, String mapper) {}

    /** It names its transport, since nothing of a plug-in may be kept once that is removed. */
    private record Detour(String transport, @Nullable String third, long foundAtNanos) {
        boolean hasLapsed() {
            return System.nanoTime() - foundAtNanos >= DETOUR_MEMORY.toNanos();
        }
    }

    /** One errand's tries. */
    private final class Search<T> {
        private final Deque<Way> ways;
        private final Errand<T> errand;
        private final ObjLongConsumer<String> brought;

        /** Those that have brought a whole blob, after which the errand failed all the same. */
        private final List<Way> suspects = new ArrayList<>();

        private boolean hasBroughtWhole;
        private boolean hasMetUnreachable;

        Search(List<Way> ways, Errand<T> errand, ObjLongConsumer<String> brought) {
            this.brought = brought;
            this.ways = new ArrayDeque<>(ways);
            this.errand = errand;
        }

        T run() throws IOException {
            IOException failure = null;
            while (!ways.isEmpty()
                    && (failure == null || !Thread.currentThread().isInterrupted())) {
                Way way = ways.remove();
                try {
                    hasBroughtWhole = false;
                    T result =
                            errand.with((digest, offset, sink) -> fetch(way, digest, offset, sink));
                    blameOthersThan(way);
                    return result;
                } catch (IOException | RuntimeException e) {
                    if (hasBroughtWhole) {
                        suspects.add(way);
                    }
                    if (way.third() == null && e instanceof Unreachable) {
                        hasMetUnreachable = true;
                        thirds(way.holder())
                                .forEach(
                                        third ->
                                                ways.add(
                                                        new Way(
                                                                way.transport(),
                                                                way.holder(),
                                                                third)));
                    }
                    // Why a straight way failed says more than why a way round did.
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

        private void fetch(Way way, Digest digest, long offset, OutputStream sink)
                throws IOException {
            hasBroughtWhole = false;
            Vigil counted = new Vigil(sink);
            try (OutputStream timed = traffic.timed(way.holder().node(), false, counted)) {
                way.fetch(digest, offset, timed, patience);
            } finally {
                brought.accept(way.holder().node(), counted.bytesWritten());
            }
            hasBroughtWhole = offset == 0;
            remember(way, hasMetUnreachable);
        }

        /** The holder's copy is sound, so another transport has spoiled it on the way. */
        private void blameOthersThan(Way sound) {
            suspects.stream()
                    .filter(
                            way ->
                                    way.holder().equals(sound.holder())
                                            && !way.transport().equals(sound.transport()))
                    .forEach(
                            way ->
                                    way.transport()
                                            .setAside(
                                                    "what it brought was not the file that was asked for"));
        }
    }
}
