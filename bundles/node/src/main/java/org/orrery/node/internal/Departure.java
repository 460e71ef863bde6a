package org.orrery.node.internal;

import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Adapter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends a node that has no place in its cluster, and its tasks, which nothing would look for again.
 */
final class Departure {
    /** That of bad input. The systemd unit does not restart a node that ends with it. */
    private static final int EXIT_STATUS = 2;

    private static final Logger LOG = LoggerFactory.getLogger(Departure.class);
    private static final Duration TASK_GRACE = Duration.ofSeconds(2);

    private Departure() {}

    /** Returns at once. {@code standDown} makes sure that the node starts nothing more. */
    static void begin(String reason, Home home, Plugins plugins, Runnable standDown) {
        Threads.named("departure")
                .newThread(
                        () -> {
                            LOG.error("This node stops: {}", reason);
                            System.err.println("orrery: " + reason);
                            standDown.run();
                            plugins.adapters
                                    .all()
                                    .forEach(adapter -> endTasks(home, adapter, null));
                            plugins.annexAdapters
                                    .all()
                                    .forEach(adapter -> endTasks(home, adapter, adapter.name()));
                            System.exit(EXIT_STATUS);
                        })
                .start();
    }

    private static void endTasks(
            Home home, Plugin<? extends Adapter> adapter, @Nullable String annex) {
        try {
            adapter.run(
                    Plugin.PROMPTLY,
                    service ->
                            home.folder()
                                    .endLeftovers(service, annex, TASK_GRACE, attempt -> false));
        } catch (IOException e) {
            LOG.warn("Some tasks may live on: {}", e.getMessage());
        }
    }
}
