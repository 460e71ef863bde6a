package org.orrery.commands.internal.doctor;

import org.jspecify.annotations.Nullable;

/**
 * The result of one check.
 *
 * @param fix what to do about it, unless all is well
 */
public record Finding(State state, String subject, String text, @Nullable String fix) {
    static Finding ok(String subject, String text) {
        return new Finding(State.OK, subject, text, null);
    }

    static Finding warning(String subject, String text, String fix) {
        return new Finding(State.WARNING, subject, text, fix);
    }

    static Finding fault(String subject, String text, String fix) {
        return new Finding(State.FAULT, subject, text, fix);
    }

    /** How much it matters. */
    public enum State {
        OK,
        /** The cluster works, though not as well as it could. */
        WARNING,
        /** This machine cannot play its part. */
        FAULT
    }
}
