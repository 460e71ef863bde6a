package org.orrery.engine.executor;

import org.jspecify.annotations.Nullable;

/** An attempt's time in an annex's queue. One on the node itself has none. */
final class Queueing {
    private @Nullable String reason;
    private long sinceNanos;
    private long earlierNanos;

    /** Why it waits, or null if it does not. */
    @Nullable String reason() {
        return reason;
    }

    /** From now on it waits for this reason, or with none, runs. */
    void change(@Nullable String next, long nowNanos) {
        earlierNanos = nanos(nowNanos);
        sinceNanos = nowNanos;
        reason = next;
    }

    /** For how long it has waited in all. */
    long nanos(long nowNanos) {
        return earlierNanos + (reason == null ? 0 : nowNanos - sinceNanos);
    }
}
