package org.orrery.node.internal.transfer;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.orrery.api.transport.Peer;
import org.orrery.engine.executor.Cargo;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.node.internal.guard.Threads;
import org.orrery.node.internal.home.DiskGauge;
import org.orrery.node.internal.home.Home;
import org.orrery.store.BlobSource;
import org.orrery.store.FileStore;

/** Brings cargo into the store for the executor. */
public final class Fetcher implements AutoCloseable {
    private final Home home;
    private final FileStore store;
    private final DiskGauge disk;
    private final Peers peers;
    private final Consumer<ExecutorEvent> events;

    // The executor limits how many fetches it has under way.
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("fetch"));
    private final Map<Cargo, Future<?>> underWay = new HashMap<>();

    public Fetcher(Home home, DiskGauge disk, Peers peers, Consumer<ExecutorEvent> events) {
        this.disk = disk;
        this.home = home;
        this.store = home.store();
        this.peers = peers;
        this.events = events;
    }

    /** Called from one thread only, as is {@link #cancel}. */
    public void fetch(Cargo cargo, List<Peer> holders) {
        cancel(cargo);
        underWay.values().removeIf(Future::isDone);
        underWay.put(
                cargo,
                threads.submit(
                        () -> {
                            ExecutorEvent answer;
                            try {
                                Map<String, Long> bytesFrom = new HashMap<>();
                                answer =
                                        peers.ask(
                                                holders,
                                                source -> bring(cargo, source, bytesFrom),
                                                (holder, bytes) ->
                                                        bytesFrom.merge(holder, bytes, Long::sum));
                            } catch (IOException | RuntimeException e) {
                                answer =
                                        new ExecutorEvent.FetchFailed(
                                                cargo, String.valueOf(e.getMessage()));
                            }
                            if (!Thread.currentThread().isInterrupted()) {
                                events.accept(answer);
                            }
                        }));
    }

    public void cancel(Cargo cargo) {
        Future<?> fetch = underWay.remove(cargo);
        if (fetch != null) {
            fetch.cancel(true);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private ExecutorEvent bring(Cargo cargo, BlobSource source, Map<String, Long> bytesFrom)
            throws IOException {
        if (cargo instanceof Cargo.Definition definition) {
            return new ExecutorEvent.DefinitionFetched(
                    definition, home.definition(cargo.digest(), source));
        }
        if (cargo instanceof Cargo.Files files) {
            store.fetch(files.digest(), files.only(), source);
        } else if (((Cargo.Copy) cargo).isTree()) {
            store.keep(cargo.digest(), source, disk.roomBytes());
        } else {
            store.keepBlob(cargo.digest(), source);
        }
        bytesFrom.values().removeIf(bytes -> bytes == 0);
        return new ExecutorEvent.Fetched(cargo, Map.copyOf(bytesFrom));
    }
}
