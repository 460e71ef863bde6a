package org.orrery.api.plan;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a scheduler may spend on one call.
 *
 * @param time when it is to have returned. With none, it gives the answer that it has at once
 * @param cores how many it may keep busy
 * @param steps if given, one that searches takes about this many, however long they take. Its plan
 *     then depends on nothing but these and the snapshot
 */
public record Budget(Duration time, int cores, @Nullable Long steps) {
    /** For the answer that a scheduler has at once. */
    public static final Budget NONE = of(Duration.ZERO, 1);

    /** A call that is to take steps counts as hung after this long. */
    private static final Duration TIME_FOR_STEPS = Duration.ofDays(1);

    public Budget {
        if (time.isNegative() || cores < 1 || (steps != null && steps < 0)) {
            throw new IllegalArgumentException("a budget needs a core, and has nothing below 0");
        }
    }

    /** One that the clock ends. */
    public static Budget of(Duration time, int cores) {
        return new Budget(time, cores, null);
    }

    /** One that gives the same plan on any machine. */
    public static Budget ofSteps(long steps, int cores) {
        return new Budget(TIME_FOR_STEPS, cores, steps);
    }
}
