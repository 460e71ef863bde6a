package org.orrery.node.internal;

import java.time.Duration;

/**
 * Hands back the heap that a boot or a job has left behind. An idle JVM would never collect it. Not
 * thread-safe.
 */
final class Diet {
    private static final Duration IDLE = Duration.ofSeconds(5);

    /** Less growth than this is not worth a pause. */
    private static final long LEAST_BYTES = 2 << 20;

    private long busyAtNanos = System.nanoTime();
    private long leanBytes;

    /** Call this about once a second. */
    void consider(boolean hasWork) {
        if (hasWork) {
            busyAtNanos = System.nanoTime();
        }
        Runtime runtime = Runtime.getRuntime();
        if (System.nanoTime() - busyAtNanos >= IDLE.toNanos()
                && runtime.totalMemory() >= leanBytes + LEAST_BYTES) {
            runtime.gc();
            leanBytes = runtime.totalMemory();
        }
    }
}
