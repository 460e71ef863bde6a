package org.orrery.node.internal.home;

import java.time.Duration;

/**
 * The time that a state machine is given. It follows the monotonic clock but for steps that no
 * running machine takes, which some virtual machines and date-faking libraries produce. One of
 * those would stall every timer, or expire every job.
 */
final class SteadyTime {
    private static final long LONGEST_CREDIBLE_NANOS = Duration.ofHours(1).toNanos();

    private final long pauseNanos;
    private long readNanos;
    private long nowNanos;

    /**
     * Starts level with the clock.
     *
     * @param pause what a leap counts as, since the process may really have been stopped
     */
    SteadyTime(long clockNanos, Duration pause) {
        this.pauseNanos = pause.toNanos();
        this.readNanos = clockNanos;
        this.nowNanos = clockNanos;
    }

    /** The time at a new reading of the clock. */
    long at(long clockNanos) {
        long step = clockNanos - readNanos;
        readNanos = clockNanos;
        nowNanos += step > LONGEST_CREDIBLE_NANOS ? pauseNanos : Math.max(0, step);
        return nowNanos;
    }
}
