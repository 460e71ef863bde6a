package org.orrery.node.internal;

import java.time.Duration;

/** Settings give times in seconds. */
final class Seconds {
    private Seconds() {}

    static Duration of(double seconds) {
        return Duration.ofNanos(Math.round(seconds * 1e9));
    }
}
