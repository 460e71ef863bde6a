package org.orrery.node.internal.guard;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Names the node's threads, so that a thread dump can be read. */
public final class Threads {
    private Threads() {}

    public static ThreadFactory named(String job) {
        AtomicInteger count = new AtomicInteger();
        return work -> {
            Thread thread = new Thread(work, "orrery-" + job + "-" + count.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        };
    }
}
