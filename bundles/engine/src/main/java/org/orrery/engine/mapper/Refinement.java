package org.orrery.engine.mapper;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Snapshot;
import org.orrery.planning.Problem;
import org.orrery.planning.Schedule;
import org.orrery.protocol.model.Seconds;

/**
 * The search for a better plan while the one in force runs. It is asked for once for each plan that
 * was made at once and for each clear change of load, so it cannot chase the noise in the
 * estimates.
 */
final class Refinement {
    /** The share of a plan's length that a search may take. */
    private static final double SHARE = 0.01;

    /** A shorter search finds too little. */
    private static final double LEAST_SECONDS = 0.05;

    /** From the start of one search to that of the next: this many times its own length. */
    private static final int SPACING = 10;

    private static final Duration LONGEST_SPACING = Duration.ofSeconds(5);

    private boolean isOwed;
    private long nextAtNanos;
    private @Nullable Plan found;
    private @Nullable String problem;

    Refinement(long nowNanos) {
        nextAtNanos = nowNanos;
    }

    /** A plan that was made at once has been adopted, or the one in force is for another load. */
    void owe() {
        isOwed = true;
    }

    /** Grants no time from now on, or with null does so again. */
    void bar(@Nullable String why) {
        problem = why;
    }

    Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    /** The time that a search would get if it started now, which is none if it is not due. */
    Duration due(Plan inForce, long nowNanos) {
        double seconds = SHARE * inForce.makespan();
        boolean isDue =
                isOwed
                        && problem == null
                        && nowNanos - nextAtNanos >= 0
                        && !inForce.isImmediate()
                        && seconds >= LEAST_SECONDS;
        return isDue ? Seconds.of(seconds) : Duration.ZERO;
    }

    /** The same, for one that does start. */
    Duration grant(Plan inForce, long nowNanos) {
        Duration time = due(inForce, nowNanos);
        if (!time.isZero()) {
            isOwed = false;
            nextAtNanos =
                    nowNanos
                            + Collections.min(List.of(time.multipliedBy(SPACING), LONGEST_SPACING))
                                    .toNanos();
        }
        return time;
    }

    /** Keeps a sound plan until it can be weighed. */
    void offer(Plan plan) {
        found = plan;
    }

    /** The plan that has been offered. It is given out only once. */
    Optional<Plan> take() {
        Optional<Plan> offered = Optional.ofNullable(found);
        found = null;
        return offered;
    }

    /**
     * A plan that was found, if it beats {@code rival} now that the world has moved on to {@code
     * snapshot}.
     */
    static Optional<Plan> weigh(Snapshot snapshot, Plan found, Plan rival) {
        return Optional.of(
                        Schedule.reestimateCurrent(new Problem(snapshot.withCurrent(found)))
                                .toPlan())
                .filter(plan -> Improvement.isWorthHaving(snapshot, rival, plan));
    }
}
