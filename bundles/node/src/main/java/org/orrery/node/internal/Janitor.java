package org.orrery.node.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.node.internal.guard.Threads;
import org.orrery.node.internal.home.ItemFiles;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.mission.Reject;
import org.orrery.store.FileStore;
import org.orrery.store.NodeFolder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Audits and sweeps the store, one chore at a time and away from the executor's thread. */
final class Janitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Janitor.class);

    /** Of one application. The oldest make room. */
    private static final int MAX_SET_ASIDE = 1_000;

    private final NodeFolder folder;
    private final FileStore store;
    private final Consumer<ExecutorEvent> events;
    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(Threads.named("janitor"));
    private final AtomicBoolean isSweeping = new AtomicBoolean();

    /**
     * Jobs whose attempts have started since the last sweep was decided on, which that knows
     * nothing of.
     */
    private final Set<String> newJobs = ConcurrentHashMap.newKeySet();

    Janitor(NodeFolder folder, FileStore store, Consumer<ExecutorEvent> events) {
        this.folder = folder;
        this.store = store;
        this.events = events;
    }

    void starting(String job) {
        newJobs.add(job);
    }

    void audit(List<Asset> assets) {
        thread.execute(
                () ->
                        events.accept(
                                new ExecutorEvent.Missing(
                                        assets.stream()
                                                .filter(asset -> !isWhole(asset))
                                                .toList())));
    }

    void setAside(String mission, Reject reject) {
        thread.execute(
                () -> {
                    Path shelf = folder.setAside(mission, reject.application());
                    try {
                        if (store.holds(reject.item().tree())) {
                            ItemFiles.copy(store, List.of(reject.item()), shelf, true);
                            try (Stream<Path> files = Files.list(shelf)) {
                                for (Path surplus :
                                        files.sorted(
                                                        Comparator.comparingLong(
                                                                        (Path file) ->
                                                                                file.toFile()
                                                                                        .lastModified())
                                                                .reversed())
                                                .skip(MAX_SET_ASIDE)
                                                .toList()) {
                                    Files.deleteIfExists(surplus);
                                }
                            }
                        }
                    } catch (IOException e) {
                        LOG.warn(
                                "The item {} was not kept in {}: {}",
                                reject.item().id(),
                                shelf,
                                e.getMessage());
                    }
                });
    }

    /** Does nothing while the last sweep is under way: the executor will ask again. */
    void collect(ExecutorEffect.Collect keep) {
        if (!isSweeping.compareAndSet(false, true)) {
            return;
        }
        newJobs.clear();
        FileStore.Sweep sweep = store.sweep(keep.trees(), keep.blobs());
        thread.execute(
                () -> {
                    try {
                        sweep.run();
                        folder.deleteLogsExcept(
                                job -> keep.jobs().contains(job) || newJobs.contains(job));
                    } catch (IOException e) {
                        LOG.warn("Not all that is of no more use was deleted: {}", e.getMessage());
                    } finally {
                        isSweeping.set(false);
                    }
                });
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private boolean isWhole(Asset asset) {
        try {
            return asset.isTree()
                    ? store.holds(asset.digest())
                    : store.size(asset.digest()).isPresent();
        } catch (IOException unreadable) {
            return false;
        }
    }
}
