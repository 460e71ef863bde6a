package org.orrery.node.internal.home;

import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.orrery.node.internal.guard.Threads;

/**
 * Passes on what the kernel says of changes in some folders. One serves a node, since a user may
 * have few.
 */
public final class FolderWatch implements AutoCloseable {
    private final WatchService service = FileSystems.getDefault().newWatchService();
    private final Map<WatchKey, Consumer<WatchEvent<?>>> listeners = new HashMap<>();

    public FolderWatch() throws IOException {
        Threads.named("folders").newThread(this::relay).start();
    }

    /**
     * Tells a listener, which must not block, of each change in order, until the result is run. The
     * folder must then be deleted.
     */
    public synchronized Runnable watch(Path folder, Consumer<WatchEvent<?>> listener)
            throws IOException {
        WatchKey key =
                folder.register(
                        service,
                        StandardWatchEventKinds.ENTRY_CREATE,
                        StandardWatchEventKinds.ENTRY_MODIFY,
                        StandardWatchEventKinds.ENTRY_DELETE);
        listeners.put(key, listener);
        return () -> forget(key);
    }

    @Override
    public void close() throws IOException {
        service.close();
    }

    /** The kernel drops the watch with its folder, which saves asking it to. */
    private synchronized void forget(WatchKey key) {
        listeners.remove(key);
    }

    private synchronized Consumer<WatchEvent<?>> listener(WatchKey key) {
        return listeners.getOrDefault(key, event -> {});
    }

    private void relay() {
        try {
            while (true) {
                WatchKey key = service.take();
                key.pollEvents().forEach(listener(key));
                key.reset();
            }
        } catch (ClosedWatchServiceException | InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }
}
