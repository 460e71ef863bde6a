package org.orrery.engine.membership;

/**
 * A periodic sender's side of a {@link Pulse}: when a message is due, and for how long the sender
 * has itself been held up.
 */
public final class Beat {
    private final Charter charter;
    private long sentAtNanos;
    private long stalledMillis;

    /** Starts as if a message had just been sent. */
    public Beat(Charter charter, long nowNanos) {
        this.charter = charter;
        this.sentAtNanos = nowNanos;
    }

    /** Whether a period has passed since the last message. */
    public boolean isDue(long nowNanos) {
        return overdueNanos(nowNanos) >= 0;
    }

    /**
     * A message goes now.
     *
     * @return the length of all stalls so far. It is a running total, so that a listener learns of
     *     a stall even if it misses the message that ends it
     */
    public long send(long nowNanos) {
        long overdueNanos = overdueNanos(nowNanos);
        // The usual wait for the next step would add up to a stall in a long outage of the link.
        if (overdueNanos >= charter.pauseNanos()) {
            stalledMillis += overdueNanos / 1_000_000;
        }
        sentAtNanos = nowNanos;
        return stalledMillis;
    }

    private long overdueNanos(long nowNanos) {
        return nowNanos - sentAtNanos - charter.period().toNanos();
    }
}
