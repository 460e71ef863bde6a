package org.orrery.node.internal;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Names the node's threads, so that a thread dump can be read. */
final class Threads {
    private Threads() {}

    static ThreadFactory named(String job) {
        AtomicInteger count = new AtomicInteger();
        return work -> {
            Thread thread = new Thread(work, "orrery-" + job + "-" + count.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        };
    }
}
