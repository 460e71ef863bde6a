package org.orrery.transport.mqtt.internal;

import java.time.Duration;
import java.util.random.RandomGenerator;

/** The pauses between tries to connect: doubling, capped, and jittered to spread out a fleet. */
final class Backoff {
    static final Duration FIRST_PAUSE = Duration.ofMillis(100);

    /** Knocks on a closed port before the pauses grow: enough to cover a broker's boot. */
    static final int QUICK_TRIES = 200;

    /**
     * A shorter connection counts as a failure, or a flapping one would be retried at full rate.
     */
    static final Duration LASTING = Duration.ofSeconds(10);

    private final long capMillis;
    private final RandomGenerator random;
    private long ceilingMillis = FIRST_PAUSE.toMillis();
    private int quickTriesLeft = QUICK_TRIES;

    Backoff(Duration cap, RandomGenerator random) {
        this.capMillis = cap.toMillis();
        this.random = random;
    }

    /** The pause after finding nothing listening. Such a try costs the broker nothing. */
    Duration afterClosedPort() {
        if (quickTriesLeft == 0) {
            return afterFailure(Duration.ZERO);
        }
        quickTriesLeft--;
        return jittered(FIRST_PAUSE.toMillis());
    }

    /** The pause after any other failure, of a connection that had been up for {@code lasted}. */
    Duration afterFailure(Duration lasted) {
        if (lasted.compareTo(LASTING) >= 0) {
            ceilingMillis = FIRST_PAUSE.toMillis();
            quickTriesLeft = QUICK_TRIES;
        }
        Duration pause = jittered(ceilingMillis);
        ceilingMillis = Math.min(capMillis, 2 * ceilingMillis);
        return pause;
    }

    private Duration jittered(long millis) {
        return Duration.ofMillis(random.nextLong(millis / 2, millis + 1));
    }
}
