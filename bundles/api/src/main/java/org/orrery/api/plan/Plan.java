package org.orrery.api.plan;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.orrery.api.model.TaskId;

/**
 * Placements for some or all of the waiting tasks. A task that is left out goes on waiting, and so
 * must its successors.
 *
 * @param placements sorted here by their start
 * @param isImmediate whether it holds only what can start now. The host then adopts it without
 *     comparing, and asks again whenever a task ends
 * @param preemptions running tasks that are to make room. The placements may count on that room at
 *     once
 * @param reasons why tasks are left out, for users to read
 */
public record Plan(
        List<Placement> placements,
        boolean isImmediate,
        List<Preemption> preemptions,
        Map<TaskId, String> reasons) {
    public static final Plan EMPTY = new Plan(List.of());

    public Plan {
        placements =
                placements.stream().sorted(Comparator.comparingDouble(Placement::start)).toList();
        preemptions = List.copyOf(preemptions);
        reasons = Map.copyOf(reasons);
    }

    /** A plan that looks ahead, and leaves running tasks alone. */
    public Plan(List<Placement> placements) {
        this(placements, false, List.of(), Map.of());
    }

    /** When the last task finishes. */
    public double makespan() {
        return placements.stream().mapToDouble(Placement::finish).max().orElse(0);
    }

    /**
     * A running task that is stopped for one that the plan places. It waits again, and uses no
     * retry.
     */
    public record Preemption(TaskId victim, TaskId beneficiary) {
        public Preemption {
            requireNonNull(victim, "victim");
            requireNonNull(beneficiary, "beneficiary");
        }
    }
}
