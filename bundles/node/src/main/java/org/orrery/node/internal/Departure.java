package org.orrery.node.internal;

import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Adapter;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.Plugins;
import org.orrery.node.internal.home.Halt;
import org.orrery.node.internal.home.Home;
import org.orrery.store.Leftovers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends a node that has no place in its cluster, and its tasks, which nothing would look for again.
 */
final class Departure {

    private static final Logger LOG = LoggerFactory.getLogger(Departure.class);
    private static final Duration TASK_GRACE = Duration.ofSeconds(2);

    private Departure() {}

    /** Returns at once. {@code standDown} makes sure that the node starts nothing more. */
    static void begin(String reason, Home home, Plugins plugins, Runnable standDown) {
        Halt.leave(
                reason,
                () -> {
                    standDown.run();
                    plugins.adapters.all().forEach(adapter -> endTasks(home, adapter, null));
                    plugins.annexAdapters
                            .all()
                            .forEach(adapter -> endTasks(home, adapter, adapter.name()));
                });
    }

    private static void endTasks(
            Home home, Plugin<? extends Adapter> adapter, @Nullable String annex) {
        try {
            adapter.run(
                    Plugin.PROMPTLY,
                    service ->
                            Leftovers.end(
                                    home.folder(), service, annex, TASK_GRACE, attempt -> false));
        } catch (IOException e) {
            LOG.warn("Some tasks may live on: {}", e.getMessage());
        }
    }
}
