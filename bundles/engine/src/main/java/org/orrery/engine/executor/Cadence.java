package org.orrery.engine.executor;

import java.time.Duration;

/**
 * How often a node reports its routine. A few reports in a row go at once, so an ordinary job waits
 * for none. In a stream of short tasks they are spaced, and each tells of many.
 */
final class Cadence {
    private static final int BURST = 16;

    private final long spacingNanos;

    /** When the reports so far would have been over, had they all been spaced. */
    private long clearAtNanos;

    Cadence(Duration spacing, long nowNanos) {
        spacingNanos = spacing.toNanos();
        clearAtNanos = nowNanos;
    }

    boolean holdsBack(long nowNanos) {
        return clearAtNanos - nowNanos > (BURST - 1) * spacingNanos;
    }

    void reported(long nowNanos) {
        // Urgent reports go regardless, and must not run up a debt.
        long aheadNanos = Math.max(0, clearAtNanos - nowNanos) + spacingNanos;
        clearAtNanos = nowNanos + Math.min(aheadNanos, BURST * spacingNanos);
    }
}
