package org.orrery.scheduler.search.internal;

import org.jspecify.annotations.Nullable;

/** What one stretch of search may spend. One thread uses it, from the moment that it is made. */
final class Effort {
    private final long steps;
    private final long beganNanos = System.nanoTime();
    private final @Nullable Long endNanos;
    private long taken;

    /** It ends with its steps, or at {@code endNanos} if that comes first. */
    Effort(long steps, @Nullable Long endNanos) {
        this.steps = steps;
        this.endNanos = endNanos;
    }

    /**
     * Counts the steps that are about to be taken, and returns the share that is then spent. From 1
     * on they are not to be taken.
     */
    double spend(long more) {
        taken += more;
        if (taken > steps || Thread.currentThread().isInterrupted()) {
            return 1;
        }
        double ofSteps = taken / (steps + 1.0);
        if (endNanos == null) {
            return ofSteps;
        }
        long nowNanos = System.nanoTime();
        return nowNanos - endNanos >= 0
                ? 1
                : Math.max(ofSteps, (double) (nowNanos - beganNanos) / (endNanos - beganNanos));
    }
}
