package org.orrery.api.model;

import org.jspecify.annotations.Nullable;

/**
 * How an attempt ended: with an output, or with a failure.
 *
 * @param output what a successful attempt made
 * @param exitStatus the program's, or null if it never started or did not end by itself
 * @param failure why it failed, in words
 * @param errorTail the end of a failed program's standard error
 */
public record Outcome(
        @Nullable Content output,
        @Nullable Integer exitStatus,
        @Nullable String failure,
        String errorTail) {

    public Outcome {
        if ((output == null) == (failure == null)) {
            throw new IllegalArgumentException("an outcome has either an output or a failure");
        }
    }

    /** The program ended with status 0 and {@code output} is stored. */
    public static Outcome success(Content output) {
        return new Outcome(output, 0, null, "");
    }

    /** The attempt failed with no exit status and nothing on standard error to show. */
    public static Outcome failed(String failure) {
        return new Outcome(null, null, failure, "");
    }
}
