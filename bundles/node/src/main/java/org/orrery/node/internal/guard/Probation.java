package org.orrery.node.internal.guard;

import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * For how long a plug-in is set aside after a fault. Each relapse doubles that, so a hiccup costs
 * little, and one that is broken for good is seldom tried. Thread-safe.
 */
final class Probation {
    static final Duration FIRST_TERM = Duration.ofSeconds(10);

    /** This is also how long it must go without a fault to have its record cleared. */
    static final Duration LONGEST_TERM = Duration.ofHours(1);

    private final LongSupplier clockNanos;
    private @Nullable String cause;
    private long termNanos;
    private long endsAtNanos;

    Probation(LongSupplier clockNanos) {
        this.clockNanos = clockNanos;
    }

    /** Calls that were under way together fail together, so a fault within a term adds nothing. */
    synchronized void begin(String fault) {
        if (cause().isEmpty()) {
            long now = clockNanos.getAsLong();
            boolean isRelapse = cause != null && now - endsAtNanos < LONGEST_TERM.toNanos();
            termNanos =
                    isRelapse
                            ? Math.min(2 * termNanos, LONGEST_TERM.toNanos())
                            : FIRST_TERM.toNanos();
            endsAtNanos = now + termNanos;
            cause = fault;
        }
    }

    /** Why it is set aside, while it is. */
    synchronized Optional<String> cause() {
        return Optional.ofNullable(cause).filter(any -> clockNanos.getAsLong() - endsAtNanos < 0);
    }

    /** The same, for as long as its record stands. */
    synchronized Optional<String> lastCause() {
        return Optional.ofNullable(cause)
                .filter(any -> clockNanos.getAsLong() - endsAtNanos < LONGEST_TERM.toNanos());
    }
}
