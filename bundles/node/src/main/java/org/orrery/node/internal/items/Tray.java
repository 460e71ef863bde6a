package org.orrery.node.internal.items;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.engine.executor.Inlet;
import org.orrery.node.internal.home.FolderWatch;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.mission.Item;
import org.orrery.protocol.mission.Serial;
import org.orrery.store.BlobSource;
import org.orrery.store.FileStore;
import org.orrery.store.Trees;

/**
 * Takes the finished files of one folder in as items, a lot at a time. They are first moved into a
 * hidden folder that is named after their ids, and deleted only once the journal has them. So nodes
 * that share a folder never take one file twice, and what a crash leaves behind comes in again
 * under the same ids. One thread uses it at a time, apart from {@link #acknowledge}.
 */
final class Tray implements AutoCloseable {
    /** A lot's files are deleted together, so it should not be much larger than a run's batch. */
    private static final int MAX_LOT = 256;

    private final String mission;
    private final String buffer;
    private final Path folder;
    private final String prefix;
    private final FileStore store;
    private final FolderWatch watch;
    private final Ripening ripening;
    private Serial next = Serial.firstOf(UUID.randomUUID().toString());
    private @Nullable Runnable unwatch;
    private boolean mayHaveLeftovers = true;
    private volatile @Nullable Serial offered;
    private volatile boolean isAcknowledged;

    Tray(
            String node,
            Inlet inlet,
            Path folder,
            Duration quiet,
            FileStore store,
            FolderWatch watch) {
        this.mission = inlet.mission();
        this.buffer = inlet.buffer().id();
        this.folder = folder;
        this.prefix = ".orrery-" + Serial.firstOf(node, inlet.key()).series() + ".";
        this.store = store;
        this.watch = watch;
        this.ripening = new Ripening(folder, quiet);
    }

    /** Says whether the lot is this tray's. */
    boolean acknowledge(Serial lot) {
        boolean isOwn = lot.equals(offered);
        isAcknowledged |= isOwn;
        return isOwn;
    }

    /**
     * Clears away the last lot if it is safe. Says whether none is left that waits for the journal.
     */
    boolean clear() throws IOException {
        Serial last = offered;
        if (last != null && isAcknowledged) {
            Trees.deleteRecursively(staging(last));
            isAcknowledged = false;
            offered = null;
        }
        return offered == null;
    }

    Optional<String> trouble() {
        return ripening.trouble();
    }

    /**
     * The next lot, if the last is safe and there is one. Its files are then in the store for good.
     * What a crash has left needs no room, since the buffer may count it already.
     */
    Optional<Lot> take(int room) throws IOException {
        if (!clear()) {
            return Optional.empty();
        }
        if (unwatch == null || !Files.isDirectory(folder)) {
            close();
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            unwatch = watch.watch(folder, ripening::heard);
        }
        Optional<Serial> lot = mayHaveLeftovers ? leftover() : Optional.empty();
        mayHaveLeftovers = true;
        if (lot.isPresent()) {
            return ingest(lot.get());
        }
        lot =
                stage(
                        room == 0
                                ? List.of()
                                : ripening.pick(Math.min(room, MAX_LOT), System.nanoTime()));
        Optional<Lot> taken = lot.isEmpty() ? Optional.empty() : ingest(lot.get());
        mayHaveLeftovers = false;
        return taken;
    }

    @Override
    public void close() {
        if (unwatch != null) {
            unwatch.run();
            unwatch = null;
        }
    }

    private Optional<Serial> leftover() throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> String.valueOf(entry.getFileName()))
                    .filter(name -> name.startsWith(prefix))
                    .map(name -> Serial.parse(name.substring(prefix.length())))
                    .sorted()
                    .findFirst();
        }
    }

    private Optional<Serial> stage(List<Path> files) throws IOException {
        if (files.isEmpty()) {
            return Optional.empty();
        }
        Serial lot = next;
        Path staging = Files.createDirectory(staging(lot));
        try {
            for (Path file : files) {
                if (claim(file, staging)) {
                    next = next.plus(1);
                }
            }
        } finally {
            if (next.equals(lot)) {
                Files.delete(staging);
            }
        }
        return next.equals(lot) ? Optional.empty() : Optional.of(lot);
    }

    private static boolean claim(Path file, Path staging) throws IOException {
        try {
            Files.move(file, staging.resolve(file.getFileName()), StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (NoSuchFileException takenByAnotherNode) {
            return false;
        }
    }

    /** The order of the ids hangs only on the files, so it is the same after a crash. */
    private Optional<Lot> ingest(Serial lot) throws IOException {
        Path staging = staging(lot);
        Trees.sync(staging);
        Trees.sync(folder);
        Digest tree = store.ingest(staging, staging).digest();
        store.keep(tree, BlobSource.NOWHERE, Long.MAX_VALUE);
        Map<FileStore.Listed, FileTime> written = new LinkedHashMap<>();
        for (FileStore.Listed file : store.list(tree, BlobSource.NOWHERE)) {
            written.put(file, Files.getLastModifiedTime(staging.resolve(file.path())));
        }
        if (written.isEmpty()) {
            Trees.deleteRecursively(staging);
            return Optional.empty();
        }
        List<Item> items = new ArrayList<>();
        written.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .forEachOrdered(
                        file ->
                                items.add(
                                        new Item(
                                                lot.plus(items.size()),
                                                tree,
                                                file.path(),
                                                file.bytes())));
        offered = lot;
        return Optional.of(new Lot(mission, buffer, items, null, 0));
    }

    private Path staging(Serial lot) {
        return folder.resolve(prefix + lot);
    }
}
