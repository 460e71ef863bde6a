package org.orrery.node.internal.attempt;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Figures;
import org.orrery.api.model.Usage;
import org.orrery.protocol.model.Pace;

/** Turns what an adapter says of a running attempt into its pace. */
final class Stride {
    /** The slowdown is that of the last one or two such spans. */
    private static final long SPAN_NANOS = Duration.ofSeconds(2).toNanos();

    /** Over less time than this, the kernel's counts lag too much to give a pace. */
    private static final long LEAST_NANOS = Duration.ofMillis(500).toNanos();

    /** A task that got no core at all may yet get one. */
    private static final double MAX_SLOWDOWN = 100;

    private Mark older;
    private Mark newer;
    private Usage usage = Usage.NONE;
    private @Nullable Pace pace;

    Stride(long nowNanos) {
        older = new Mark(nowNanos, 0);
        newer = older;
    }

    synchronized void add(Usage latest, long nowNanos) {
        usage = latest;
        if (nowNanos - newer.atNanos >= SPAN_NANOS) {
            older = newer;
            newer = new Mark(nowNanos, latest.lostSeconds());
        }
        if (nowNanos - older.atNanos >= LEAST_NANOS) {
            double lostShare =
                    (latest.lostSeconds() - older.lostSeconds) / ((nowNanos - older.atNanos) / 1e9);
            double progress = Math.max(1 / MAX_SLOWDOWN, Math.min(1, 1 - lostShare));
            pace = new Pace(latest.lostSeconds(), Figures.measured("slowdown", 1 / progress));
        }
    }

    synchronized Usage usage() {
        return usage;
    }

    synchronized Optional<Pace> pace() {
        return Optional.ofNullable(pace);
    }

    private record Mark(long atNanos, double lostSeconds) {}
}
