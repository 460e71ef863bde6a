package org.orrery.engine.executor;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps free slots for assignments whose turn it is but that cannot start yet, so that the map's
 * order is followed. It does so for a bounded time, and not again for one that has been overtaken,
 * so that none hides runnable work behind it.
 */
final class Holds {
    /** For one that lacks an input. */
    private static final long FOR_INPUTS_NANOS = Duration.ofSeconds(1).toNanos();

    /** For one that is ready, but needs more than is free. */
    private static final long FOR_ROOM_NANOS = Duration.ofSeconds(5).toNanos();

    private final Map<Hold, Long> idleSinceNanos = new HashMap<>();
    private final Set<Hold> overtaken = new HashSet<>();

    // Of the pass under way.
    private final Set<Hold> seen = new HashSet<>();
    private final List<Hold> runOut = new ArrayList<>();

    /**
     * Whether an assignment that cannot start keeps its resources from later ones. All holds count
     * from when a slot fell idle, so a long queue of them idles it no longer than one does.
     */
    boolean keeps(String assignment, boolean ready, boolean slotIsIdle, long nowNanos) {
        Hold hold = new Hold(assignment, ready);
        seen.add(hold);
        if (!slotIsIdle || overtaken.contains(hold)) {
            idleSinceNanos.remove(hold);
            return false;
        }
        long idleNanos = nowNanos - idleSinceNanos.computeIfAbsent(hold, first -> nowNanos);
        if (idleNanos < (ready ? FOR_ROOM_NANOS : FOR_INPUTS_NANOS)) {
            return true;
        }
        runOut.add(hold);
        return false;
    }

    /** An assignment starts, ahead of those that this pass has gone by. */
    void started() {
        overtaken.addAll(runOut);
        runOut.clear();
    }

    void endPass() {
        idleSinceNanos.keySet().retainAll(seen);
        overtaken.retainAll(seen);
        seen.clear();
        runOut.clear();
    }

    private record Hold(String assignment, boolean ready) {}
}
