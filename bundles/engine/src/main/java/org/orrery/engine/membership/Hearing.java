package org.orrery.engine.membership;

/** Whether a listener is in a position to take silence as news of others. */
public final class Hearing {
    private final Charter charter;
    private long steppedAtNanos;
    private long pausedForNanos;
    private boolean connected;
    private long deafSinceNanos;

    /** Starts with no connection. */
    public Hearing(Charter charter, long nowNanos) {
        this.charter = charter;
        this.steppedAtNanos = nowNanos;
        this.deafSinceNanos = nowNanos;
    }

    /** Call this at the start of each step. */
    public void step(long nowNanos) {
        pausedForNanos = nowNanos - steppedAtNanos;
        steppedAtNanos = nowNanos;
    }

    /** The node has gained a broker, or lost its last. */
    public void setConnected(boolean now) {
        if (connected && !now) {
            deafSinceNanos = steppedAtNanos;
        }
        connected = now;
    }

    /** Whether the node has a broker. */
    public boolean isConnected() {
        return connected;
    }

    /** The time between this step and the one before. */
    public long pausedForNanos() {
        return pausedForNanos;
    }

    /**
     * Whether the listener was itself held up, or has lately lost every broker. Without one for
     * long, it has to carry on alone.
     */
    public boolean isImpaired() {
        return pausedForNanos >= charter.pauseNanos()
                || (!connected && steppedAtNanos - deafSinceNanos < charter.regroup().toNanos());
    }
}
