package org.orrery.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Handle;
import org.orrery.api.model.Names;
import org.orrery.protocol.model.UnknownFormat;
import org.orrery.store.internal.FormatMark;
import org.orrery.store.internal.StoreLayout;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a node keeps outside Karaf's cache: its journal, its store, its attempts and a count of its
 * boots.
 */
public final class NodeFolder {
    private static final Logger LOG = LoggerFactory.getLogger(NodeFolder.class);

    /** Covers all but the journal and the store, which have their own. */
    private static final String FORMAT = "orrery-state 1";

    private static final String STOPPED = "stopped";
    private static final String ANNEX = "annex";

    private final Path root;

    public NodeFolder(Path root) {
        this.root = root.toAbsolutePath();
    }

    /**
     * Makes the folder, or takes over one that an earlier boot has left.
     *
     * @throws UnknownFormat if any part of it has one. Nothing has been touched then
     */
    public void claim() throws IOException {
        StoreLayout.mark(store()).check();
        Journal.checkFormat(journal());
        mark().claim();
    }

    /** Opens the node's store, which only the node itself may do. */
    public FileStore openStore() throws IOException {
        return new FileStore(store());
    }

    /** Opens the node's journal, which only the node itself may do. */
    public Journal.Opened openJournal(Journal.Reader reader) throws IOException {
        Files.createDirectories(root);
        return Journal.open(journal(), reader);
    }

    /** Where that is. */
    public Path journal() {
        return root.resolve("journal");
    }

    /** The file system that it is on. */
    public java.nio.file.FileStore disk() throws IOException {
        return Files.getFileStore(root);
    }

    /** Counts a boot, durably, and returns a number above that of every earlier one. */
    public long countBoot() throws IOException {
        Path file = Files.createDirectories(root).resolve("boots");
        try (FileChannel tally =
                FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            // One mark a boot: the count is the file's length, which no crash can leave
            // half-written.
            tally.write(ByteBuffer.wrap(new byte[] {'|'}));
            tally.force(true);
            return tally.size();
        }
    }

    /** The folder that holds those of all attempts. */
    public Path attempts() {
        return root.resolve("attempts");
    }

    /** Where the messages for a buffer wait until they are taken in. */
    public Path spool(String mission, String buffer) {
        return root.resolve("spool").resolve(Names.require(mission)).resolve(Names.require(buffer));
    }

    /** Where users find the items that an application has set aside. */
    public Path setAside(String mission, String application) {
        return root.resolve("set-aside")
                .resolve(Names.require(mission))
                .resolve(Names.require(application));
    }

    /** Where an assignment's attempt is, or would be. */
    public Handle attempt(String job, String assignment) {
        return new Handle(
                attempts().resolve(Names.require(job)).resolve(Names.require(assignment)));
    }

    /** The attempts whose work folders have not been {@linkplain #clearWork cleared}. */
    List<Handle> uncleared() throws IOException {
        mark().check();
        List<Handle> found = new ArrayList<>();
        for (Path job : list(attempts())) {
            list(job).stream()
                    .map(Handle::new)
                    .filter(handle -> Files.exists(handle.work()))
                    .forEach(found::add);
        }
        return found;
    }

    /**
     * Notes which annex an attempt is about to go to, so that no other adapter is asked to end it.
     */
    public static void markAnnex(Handle handle, String annex) throws IOException {
        Files.writeString(
                handle.folder().resolve(ANNEX),
                annex,
                StandardOpenOption.CREATE,
                StandardOpenOption.SYNC);
    }

    static @Nullable String annexOf(Handle handle) throws IOException {
        Path mark = handle.folder().resolve(ANNEX);
        return Files.exists(mark) ? Files.readString(mark) : null;
    }

    /**
     * Deletes the logs of all other jobs than these, but for attempts that have not been cleared
     * yet.
     */
    public void deleteLogsExcept(Predicate<String> isKept) throws IOException {
        for (Path job : list(attempts())) {
            if (!isKept.test(String.valueOf(job.getFileName()))
                    && list(job).stream()
                            .noneMatch(folder -> Files.exists(new Handle(folder).work()))) {
                Trees.deleteRecursively(job);
            }
        }
    }

    /**
     * Notes that an attempt is about to be signalled. Whatever its exit status then, no later boot
     * will take its output for whole.
     */
    public static void markStopped(Handle handle) {
        try {
            Files.write(handle.folder().resolve(STOPPED), new byte[0]);
        } catch (IOException e) {
            LOG.warn("An attempt was not marked as stopped: {}", e.getMessage());
        }
    }

    /** Whether an attempt has been {@linkplain #markStopped marked}. */
    public static boolean wasStopped(Handle handle) {
        return Files.exists(handle.folder().resolve(STOPPED));
    }

    private FormatMark mark() {
        return new FormatMark(root, FORMAT);
    }

    private Path store() {
        return root.resolve("store");
    }

    private static List<Path> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }

    /** Where an attempt's checkpoint is held still while it is being stored. */
    public static Path staging(Handle handle) {
        return handle.folder().resolve("staging");
    }

    /**
     * Deletes all of an ended attempt but its logs, as far as its program has left that possible.
     */
    public static void clearWork(Handle handle) {
        try {
            if (staging(handle).toFile().exists()) {
                Trees.deleteRecursively(staging(handle));
            }
            // The work folder goes last, since it is what marks an attempt as not yet cleared.
            deleteLikelyEmpty(handle.checkpoint());
            if (Files.isDirectory(handle.work(), LinkOption.NOFOLLOW_LINKS)) {
                Stream.of("in", "out")
                        .forEach(name -> handle.work().resolve(name).toFile().delete());
            }
            deleteLikelyEmpty(handle.work());
        } catch (IOException e) {
            LOG.warn("An attempt's folder was not deleted: {}", e.getMessage());
        }
    }

    private static void deleteLikelyEmpty(Path folder) throws IOException {
        if (!folder.toFile().delete()) {
            Trees.deleteRecursively(folder);
        }
    }
}
