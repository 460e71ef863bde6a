package org.orrery.protocol.history;

import org.jspecify.annotations.Nullable;

/**
 * A fact that only a mapper makes, but that every node keeps. It leaves a mapper under a warrant,
 * by which a later one can take it from a worker. A mapper's own have none.
 */
public sealed interface Warranted extends Fact permits JobRecord, MissionRecord, Logbook, Rollout {
    /** A seal on all the rest, but for an age. */
    @Nullable String warrant();

    /** This fact with another warrant, or with none. */
    Warranted under(@Nullable String seal);
}
