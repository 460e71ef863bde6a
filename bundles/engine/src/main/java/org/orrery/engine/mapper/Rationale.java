package org.orrery.engine.mapper;

import org.jspecify.annotations.Nullable;
import org.orrery.api.model.TaskId;
import org.orrery.planning.Schedule;
import org.orrery.planning.Slot;
import org.orrery.planning.Vertex;

/**
 * What lies behind the plan in force.
 *
 * @param schedule as it was when it was adopted
 */
record Rationale(@Nullable Schedule schedule, String scheduler) {
    static final Rationale NONE = new Rationale(null, "");

    /** Why the plan puts a task where it does. */
    String grounds(TaskId task) {
        return schedule == null ? "" : Grounds.of(schedule, scheduler, task);
    }

    /** For how long the plan leaves a task's room idle before it, to a tenth of a second. */
    double pauseSeconds(TaskId task) {
        if (schedule == null) {
            return 0;
        }
        Vertex vertex = schedule.problem().vertex(task);
        Slot slot = vertex == null ? null : schedule.slot(vertex);
        return slot == null
                ? 0
                : Math.round(
                                10
                                        * schedule.timeline(slot.node())
                                                .idleBefore(slot.start(), slot.demandOf(0)))
                        / 10.0;
    }
}
