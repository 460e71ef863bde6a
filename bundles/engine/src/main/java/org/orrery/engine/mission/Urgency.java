package org.orrery.engine.mission;

import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Priority;

/**
 * How schedulers are to treat a run at one moment.
 *
 * @param deadlineSeconds from when it was due, or null for none
 */
public record Urgency(Priority priority, @Nullable Double deadlineSeconds) {}
