package org.orrery.protocol.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Blame;
import org.orrery.api.model.Content;
import org.orrery.api.model.Usage;

/**
 * How an attempt ended: with an output, or with a failure.
 *
 * @param output what a successful attempt made
 * @param exitStatus the program's, or null if it never started or did not end by itself
 * @param failure why it failed, in words
 * @param errorTail the end of a failed program's standard error
 * @param usage what a successful attempt took, unless its node did not see the whole of it
 * @param events those that a successful attempt raised, in order
 */
public record Outcome(
        @Nullable Content output,
        @Nullable Integer exitStatus,
        @Nullable String failure,
        Blame blame,
        String errorTail,
        @Nullable Usage usage,
        List<String> events) {
    /** The most events that one attempt raises. */
    public static final int MAX_EVENTS = 1_000;

    public Outcome {
        events = List.copyOf(events);
        if ((output == null) == (failure == null)) {
            throw new IllegalArgumentException("an outcome has either an output or a failure");
        }
    }

    /** An outcome with no usage and no events. */
    public Outcome(
            @Nullable Content output,
            @Nullable Integer exitStatus,
            @Nullable String failure,
            Blame blame,
            String errorTail) {
        this(output, exitStatus, failure, blame, errorTail, null, List.of());
    }

    /** The program ended with status 0 and {@code output} is stored. */
    public static Outcome success(Content output) {
        return new Outcome(output, 0, null, Blame.NOBODY, "");
    }

    /** The attempt failed with no exit status and nothing on standard error to show. */
    public static Outcome failed(Blame blame, String failure) {
        return new Outcome(null, null, failure, blame, "");
    }

    /** This outcome with what it took, if it is a success. */
    public Outcome using(Usage taken) {
        return output == null
                ? this
                : new Outcome(output, exitStatus, failure, blame, errorTail, taken, events);
    }

    /** This outcome with the events that it raised, if it is a success. */
    public Outcome raising(List<String> raised) {
        return output == null
                ? this
                : new Outcome(output, exitStatus, failure, blame, errorTail, usage, raised);
    }

    /** This failure, put down to another cause. */
    public Outcome because(Blame culprit, String cause) {
        return new Outcome(null, exitStatus, cause, culprit, errorTail);
    }
}
