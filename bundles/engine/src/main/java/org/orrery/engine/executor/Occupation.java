package org.orrery.engine.executor;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The attempts that hold a node's resources, by their assignments.
 *
 * @param running for how many seconds each has run
 * @param queued why those of them wait that are in an annex's queue
 */
record Occupation(Map<String, Double> running, Set<String> stopping, Map<String, String> queued) {
    static Occupation of(Map<String, Execution> executions, long nowNanos) {
        Occupation now = new Occupation(new HashMap<>(), new HashSet<>(), new HashMap<>());
        executions.forEach(
                (assignment, execution) -> {
                    if (execution.hasEnded()) {
                        return;
                    }
                    if (execution.isWithdrawn()) {
                        now.stopping.add(assignment);
                    } else {
                        now.running.put(assignment, execution.seconds(nowNanos));
                        Optional.ofNullable(execution.queuedBecause())
                                .ifPresent(reason -> now.queued.put(assignment, reason));
                    }
                });
        return now;
    }
}
