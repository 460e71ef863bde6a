package org.orrery.store;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.Handle;

/** The attempts that an earlier boot of a node has left running. */
public final class Leftovers {
    private static final int MAX_STOPS = 64;

    private Leftovers() {}

    /**
     * Ends the attempts that a node which is no longer running did not see through, and deletes
     * their work folders. Their logs stay.
     *
     * @param annex the adapter's name if it is an annex's, and else null. Each ends only its own
     * @param isSpared picks those that the node has taken up again
     */
    public static void end(
            NodeFolder folder,
            Adapter adapter,
            @Nullable String annex,
            Duration grace,
            Predicate<Handle> isSpared)
            throws IOException, InterruptedException {
        List<Callable<Boolean>> stops = new ArrayList<>();
        for (Handle handle : folder.uncleared()) {
            if (!isSpared.test(handle) && Objects.equals(annex, NodeFolder.annexOf(handle))) {
                stops.add(
                        () -> {
                            NodeFolder.markStopped(handle);
                            adapter.stop(handle, grace);
                            NodeFolder.clearWork(handle);
                            return true;
                        });
            }
        }
        // Side by side, so that their graces overlap and a queue is asked once for all.
        ExecutorService threads = Executors.newFixedThreadPool(MAX_STOPS);
        try {
            for (Future<Boolean> stop : threads.invokeAll(stops)) {
                stop.get();
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException own) {
                throw own;
            }
            throw new IllegalStateException(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }
}
