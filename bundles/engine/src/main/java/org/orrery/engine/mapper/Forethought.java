package org.orrery.engine.mapper;

import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Estimate;

/**
 * What the mapper thought of an assignment beforehand. It outlasts the lease, for users to read.
 */
final class Forethought {
    final String assignment;

    /** Why it went to its node. */
    final String grounds;

    /** That of the task's assignment before it, if any. */
    final @Nullable Forethought earlier;

    /** What was expected when it started. Null until then. */
    @Nullable Estimate estimate;

    /** How long it had run when it was taken from its node, which may never tell. */
    double lastedSeconds;

    Forethought(String assignment, String grounds, @Nullable Forethought earlier) {
        this.assignment = assignment;
        // Most tasks of a large job have the same grounds as their neighbours.
        this.grounds = grounds.intern();
        this.earlier = earlier;
    }
}
