package org.orrery.protocol.model;

import java.time.Duration;

/** Files, settings and plans give times in seconds. */
public final class Seconds {
    private Seconds() {}

    /** To the nearest nanosecond. */
    public static Duration of(double seconds) {
        return Duration.ofNanos(Math.round(seconds * 1e9));
    }

    /** The way back. */
    public static double in(Duration duration) {
        return duration.getSeconds() + duration.getNano() / 1e9;
    }

    /** A time that is only shown, without the digits that would lengthen each message. */
    public static double toMillisecond(double seconds) {
        return Math.round(seconds * 1e3) / 1e3;
    }
}
