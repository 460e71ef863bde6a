package org.orrery.api.plan;

import java.time.Duration;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ConsumerType;

/** Decides where and in what order tasks run. A scheduler keeps nothing between calls. */
@ConsumerType
public interface Scheduler {
    /** What one may take beyond its budget, on a busy node, before it counts as hung. */
    Duration LEEWAY = Duration.ofSeconds(20);

    /**
     * Proposes plans, each better than the one before, and returns within {@code budget}. The host
     * checks the last one, and compares it with the plan in force before it adopts it.
     */
    void plan(Snapshot snapshot, Duration budget, Consumer<Plan> proposals);
}
