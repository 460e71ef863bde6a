package org.orrery.engine.mapper;

import org.orrery.api.message.AssignmentMap;
import org.orrery.api.plan.Snapshot;

/** What the mapper asks of its host. */
public sealed interface MapperEffect {
    /** Publish a map, with no promise that it arrives. */
    record Publish(AssignmentMap map) implements MapperEffect {}

    /** Ask a scheduler for a plan. The host answers exactly once, with a proposal or a failure. */
    record RequestPlan(String scheduler, Snapshot snapshot) implements MapperEffect {}
}
