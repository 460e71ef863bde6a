package org.orrery.api.estimate;

import java.util.OptionalDouble;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Says how long tasks take. Of those that have an answer, the one with the highest service ranking
 * is believed. Where none has, the job's own guess stands.
 */
@ConsumerType
public interface DurationEstimator {
    /**
     * The seconds that a task would take on a node. It is asked for every waiting task and every
     * node before each round of planning, so it should answer at once.
     */
    OptionalDouble seconds(Prospect prospect);
}
