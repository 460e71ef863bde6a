package org.orrery.node.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.orrery.api.transport.DataTransport;
import org.orrery.api.transport.Peer;
import org.orrery.engine.executor.Cargo;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.formats.wire.JobCodec;
import org.orrery.store.BlobSource;
import org.orrery.store.FileStore;

/** Brings cargo into the store, from the first peer and transport that can supply it. */
final class Fetcher implements AutoCloseable {
    private final FileStore store;
    private final PluginSet<DataTransport> transports;
    private final Consumer<ExecutorEvent> events;

    // The executor limits how many fetches it has under way.
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("fetch"));
    private final Map<Cargo, Future<?>> underWay = new HashMap<>();

    Fetcher(FileStore store, PluginSet<DataTransport> transports, Consumer<ExecutorEvent> events) {
        this.store = store;
        this.transports = transports;
        this.events = events;
    }

    /** Called from one thread only, as is {@link #cancel}. */
    void fetch(Cargo cargo, List<Peer> peers) {
        underWay.values().removeIf(Future::isDone);
        underWay.put(
                cargo,
                threads.submit(
                        () -> {
                            ExecutorEvent answer = bring(cargo, peers);
                            if (!Thread.currentThread().isInterrupted()) {
                                events.accept(answer);
                            }
                        }));
    }

    void cancel(Cargo cargo) {
        Future<?> fetch = underWay.remove(cargo);
        if (fetch != null) {
            fetch.cancel(true);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private ExecutorEvent bring(Cargo cargo, List<Peer> peers) {
        // Each try goes on from the byte at which the one before stopped.
        String reason = "";
        for (BlobSource source : sources(peers)) {
            try {
                return bring(cargo, source);
            } catch (IOException | RuntimeException e) {
                reason = String.valueOf(e.getMessage());
            }
        }
        return new ExecutorEvent.FetchFailed(cargo, reason);
    }

    private ExecutorEvent bring(Cargo cargo, BlobSource source) throws IOException {
        if (cargo instanceof Cargo.Files files) {
            store.fetch(files.tree(), files.only(), source);
            return new ExecutorEvent.FilesFetched(files);
        }
        Cargo.Definition definition = (Cargo.Definition) cargo;
        store.fetchBlob(definition.blob(), source);
        return new ExecutorEvent.DefinitionFetched(
                definition, JobCodec.decode(store.open(definition.blob(), 0)));
    }

    /** Never empty, since the store may hold the cargo already and then asks nobody. */
    private List<BlobSource> sources(List<Peer> peers) {
        List<BlobSource> sources = new ArrayList<>();
        for (Peer peer : peers) {
            for (Plugin<DataTransport> transport : transports.all()) {
                sources.add(
                        (digest, offset, sink) ->
                                transport.run(
                                        Plugin.UNTIL_DONE,
                                        service -> service.fetch(peer, digest, offset, sink)));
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
}
