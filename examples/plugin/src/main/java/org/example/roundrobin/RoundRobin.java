package org.example.roundrobin;

import java.util.function.Consumer;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.orrery.api.PluginName;
import org.orrery.api.model.Resources;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.planning.Problem;
import org.orrery.planning.Schedule;
import org.orrery.planning.Slot;
import org.orrery.planning.Vertex;
import org.osgi.service.component.annotations.Component;

/** Deals tasks out to the nodes in turn, whatever their speed, passing over nodes that may not run them. */
@Component
@PluginName("round-robin")
@NullMarked
public final class RoundRobin implements Scheduler {
    @Override
    public void plan(Snapshot snapshot, Budget budget, Consumer<Plan> proposals) {
        Problem problem = new Problem(snapshot);
        Schedule schedule = new Schedule(problem);
        int turn = 0;
        // Each task comes after its predecessors.
        for (Vertex task : problem.vertices()) {
            Slot slot = schedule.canPlace(task) ? deal(schedule, task, turn) : null;
            if (slot != null) {
                schedule.place(slot);
                turn = slot.nodes().get(0) + 1;
            }
        }
        proposals.accept(schedule.toPlan());
    }

    /** Offers a task more and more nodes, from the one whose turn it is, until they can run it. */
    private static @Nullable Slot deal(Schedule schedule, Vertex task, int turn) {
        int nodes = schedule.problem().nodes().size();
        for (int offered = 1; offered <= nodes; offered++) {
            Slot slot = schedule.earliest(task, new Hand(turn, offered, nodes));
            if (slot != null) {
                return slot;
            }
        }
        return null;
    }

    /** So many nodes in a row, counted round from {@code first}. */
    private record Hand(int first, int count, int nodes) implements Schedule.Choice {
        @Override
        public double reluctance(int node) {
            return Math.floorMod(node - first, nodes);
        }

        @Override
        public boolean admits(int node, Resources demand, double soonestFinish) {
            return reluctance(node) < count;
        }
    }
}
