package org.orrery.engine.executor;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps free slots for assignments whose turn it is but that cannot start yet, so that the map's
 * order is followed. It does so for a bounded time and once only, so that none hides runnable work
 * behind it.
 */
final class Holds {
    /** For one that lacks an input. */
    private static final long FOR_INPUTS_NANOS = Duration.ofSeconds(1).toNanos();

    /** For one that is ready, but needs more than is free. */
    private static final long FOR_ROOM_NANOS = Duration.ofSeconds(5).toNanos();

    private Map<Hold, Long> sinceNanos = new HashMap<>();
    private Map<Hold, Long> nextSinceNanos = new HashMap<>();

    /**
     * Whether an assignment that cannot start keeps its resources from later ones. All holds count
     * from when a slot fell idle, so a long queue of them idles it no longer than one does.
     */
    boolean keeps(String assignment, boolean ready, boolean slotIsIdle, long nowNanos) {
        Hold hold = new Hold(assignment, ready);
        long since = sinceNanos.getOrDefault(hold, nowNanos);
        boolean spent = nowNanos - since >= (ready ? FOR_ROOM_NANOS : FOR_INPUTS_NANOS);
        if (slotIsIdle || spent) {
            nextSinceNanos.put(hold, since);
        }
        return slotIsIdle && !spent;
    }

    /** Forgets the holds that this pass over the queue has not renewed. */
    void endPass() {
        sinceNanos = nextSinceNanos;
        nextSinceNanos = new HashMap<>();
    }

    private record Hold(String assignment, boolean ready) {}
}
