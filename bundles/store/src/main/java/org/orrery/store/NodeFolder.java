package org.orrery.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.Handle;
import org.orrery.api.model.Names;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a node keeps outside Karaf's cache: its store, its attempts and a count of its boots. */
public final class NodeFolder {
    private static final Logger LOG = LoggerFactory.getLogger(NodeFolder.class);

    private final Path root;

    public NodeFolder(Path root) {
        this.root = root.toAbsolutePath();
    }

    /** Opens the node's store, which only the node itself may do. */
    public FileStore openStore() throws IOException {
        return new FileStore(root.resolve("store"));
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

    /** Where an assignment's attempt is, or would be. */
    public Handle attempt(String assignment) {
        return new Handle(root.resolve("attempts").resolve(Names.require(assignment)));
    }

    /**
     * Ends the attempts that a node which is no longer running did not see through, and deletes
     * their work folders. Their logs stay.
     */
    public void endLeftovers(Adapter adapter, Duration grace)
            throws IOException, InterruptedException {
        Path attempts = root.resolve("attempts");
        if (!Files.isDirectory(attempts)) {
            return;
        }
        List<Handle> unfinished;
        try (Stream<Path> folders = Files.list(attempts)) {
            unfinished =
                    folders.map(Handle::new).filter(handle -> Files.exists(handle.work())).toList();
        }
        for (Handle handle : unfinished) {
            adapter.stop(handle, grace);
            clearWork(handle);
        }
    }

    /**
     * Deletes all of an ended attempt but its logs, as far as its program has left that possible.
     */
    public static void clearWork(Handle handle) {
        try {
            Trees.deleteRecursively(handle.work());
        } catch (IOException e) {
            LOG.warn("An attempt's folder was not deleted: {}", e.getMessage());
        }
    }
}
