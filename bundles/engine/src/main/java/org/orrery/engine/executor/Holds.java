package org.orrery.engine.executor;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps free slots for assignments whose turn it is but that lack an input, so that the map's order
 * is followed. It does so for a bounded time, and not again for one that has been overtaken, so
 * that none hides runnable work behind it.
 */
final class Holds {
    private static final long LIMIT_NANOS = Duration.ofSeconds(1).toNanos();

    private final Map<String, Hold> holds = new HashMap<>();
    private final Set<String> overtaken = new HashSet<>();

    // Of the pass under way.
    private final Set<String> seen = new HashSet<>();
    private final List<String> runOut = new ArrayList<>();

    /**
     * Whether an unready assignment keeps its resources from later ones. All holds count from when
     * a slot fell idle, so a long queue of them idles it no longer than one does.
     *
     * @param pauseSeconds what the plan allows for the making of its inputs. The limit counts from
     *     when that is over
     */
    boolean keeps(String assignment, double pauseSeconds, boolean slotIsIdle, long nowNanos) {
        seen.add(assignment);
        if (!slotIsIdle || overtaken.contains(assignment)) {
            holds.remove(assignment);
            return false;
        }
        if (holds.computeIfAbsent(assignment, first -> new Hold(nowNanos))
                .lasts(pauseSeconds, nowNanos)) {
            return true;
        }
        runOut.add(assignment);
        return false;
    }

    /** An assignment starts, ahead of those that this pass has gone by. */
    void started() {
        overtaken.addAll(runOut);
        runOut.clear();
    }

    void endPass() {
        holds.keySet().retainAll(seen);
        overtaken.retainAll(seen);
        seen.clear();
        runOut.clear();
    }

    private static final class Hold {
        private final long idleSinceNanos;
        private @Nullable Long dueSinceNanos;

        Hold(long nowNanos) {
            idleSinceNanos = nowNanos;
        }

        boolean lasts(double pauseSeconds, long nowNanos) {
            if (dueSinceNanos == null && (nowNanos - idleSinceNanos) / 1e9 >= pauseSeconds) {
                dueSinceNanos = nowNanos;
            }
            return dueSinceNanos == null || nowNanos - dueSinceNanos < LIMIT_NANOS;
        }
    }
}
