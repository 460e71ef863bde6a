package org.orrery.protocol.model;

import static java.util.Objects.requireNonNull;

/**
 * Files that came to an attempt's node for it, from one other node. Its times count from the job's
 * acceptance.
 *
 * @param bytes those that crossed the link, without any that the node had already
 */
public record Haul(String from, long bytes, double startSeconds, double finishSeconds) {
    /** The most nodes that one attempt names as its sources. */
    public static final int MAX_PER_ATTEMPT = 8;

    public Haul {
        requireNonNull(from, "from");
    }

    /** This and another from the same node, as one. */
    public Haul plus(Haul other) {
        return new Haul(
                from,
                bytes + other.bytes,
                Math.min(startSeconds, other.startSeconds),
                Math.max(finishSeconds, other.finishSeconds));
    }
}
