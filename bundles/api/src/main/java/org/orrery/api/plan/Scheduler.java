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
     * Proposes plans, each better than the one before, and returns within its budget or when it is
     * interrupted. The host checks what it takes up, and compares that with the plan in force
     * before it adopts it.
     *
     * <p>A mapper gives no budget when work waits for the answer. When it gives one, it takes up
     * the first proposal at once and the last on return, and may call again meanwhile.
     */
    void plan(Snapshot snapshot, Budget budget, Consumer<Plan> proposals);
}
