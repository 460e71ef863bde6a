package org.orrery.protocol.cluster;

import org.orrery.api.model.Priority;

/**
 * A job in one line.
 *
 * @param seconds from its acceptance to its end, or to now
 */
public record JobSummary(
        String id,
        String name,
        JobState state,
        Priority priority,
        double seconds,
        int tasksDone,
        int tasksTotal) {}
