package org.orrery.planning;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Member;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Resources;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;

/**
 * A plan in the making, for list schedulers: tasks are placed one by one on the nodes' timelines.
 */
public final class Schedule {
    private final Problem problem;
    private final List<Timeline> timelines = new ArrayList<>();
    private final @Nullable Slot[] slots;
    private final List<Placement> placements = new ArrayList<>();

    /** Starts from timelines that hold the work under way. */
    public Schedule(Problem problem) {
        this.problem = problem;
        this.slots = new Slot[problem.vertices().size()];
        problem.nodes().forEach(node -> timelines.add(new Timeline(node.capacity())));
        problem.underWay().forEach(this::book);
    }

    /** Whether all of a task's predecessors have a place. */
    public boolean canPlace(Vertex vertex) {
        for (Vertex.Edge edge : vertex.edges()) {
            if (slots[edge.from()] == null) {
                return false;
            }
        }
        return true;
    }

    /** When a node can have all that a task reads. The task must be one that {@link #canPlace}. */
    public double readyAt(Vertex vertex, int mode, int node) {
        double ready = problem.suppliedAt(vertex, mode, node);
        for (Vertex.Edge edge : vertex.edges()) {
            Slot maker = requireNonNull(slots[edge.from()]);
            double transfer = problem.rates().transferSeconds(edge.bytes(), maker.node(), node);
            ready = Math.max(ready, maker.finish() + transfer);
        }
        return ready;
    }

    /**
     * The earliest that a task can run on a node, in a gap if one is long enough: Tactical
     * Jupiter's equations 2 and 3. Null if the node cannot run it alone in this mode.
     */
    public @Nullable Slot earliest(Vertex vertex, int mode, int node) {
        Mode way = vertex.task().modes().get(mode);
        if (way.members() != 1 || problem.refusal(vertex, mode, node).isPresent()) {
            return null;
        }
        double seconds = problem.seconds(vertex, mode, node);
        double start =
                timelines
                        .get(node)
                        .earliestStart(readyAt(vertex, mode, node), seconds, way.demand());
        return new Slot(vertex, mode, node, start, start + seconds);
    }

    /** Puts a task in a slot. */
    public void place(Slot slot) {
        Vertex vertex = slot.vertex();
        Resources demand = vertex.task().modes().get(slot.mode()).demand();
        Member member = new Member(problem.nodes().get(slot.node()).id(), demand);
        Placement placement =
                new Placement(
                        vertex.id(), slot.mode(), List.of(member), slot.start(), slot.finish());
        slots[vertex.index()] = slot;
        placements.add(placement);
        book(placement);
    }

    /** What has been placed so far. */
    public Plan toPlan() {
        return new Plan(placements);
    }

    /**
     * The plan in force, re-estimated under the problem's conditions: each task keeps its node and
     * its turn, and is left out if that node can no longer take it.
     */
    public static Schedule reestimateCurrent(Problem problem) {
        Schedule schedule = new Schedule(problem);
        for (Placement placement : problem.snapshot().current().placements()) {
            Vertex vertex = problem.vertex(placement.task());
            int node = problem.nodeNumber(placement.node());
            if (vertex != null && node >= 0 && schedule.canPlace(vertex)) {
                Slot slot = schedule.earliest(vertex, placement.mode(), node);
                if (slot != null) {
                    schedule.place(slot);
                }
            }
        }
        return schedule;
    }

    /** A plan that has passed {@link PlanCheck}, with each task in the slot that it gives. */
    public static Schedule of(Problem problem, Plan plan) {
        Schedule schedule = new Schedule(problem);
        for (Placement each : plan.placements()) {
            Vertex vertex = requireNonNull(problem.vertex(each.task()));
            schedule.place(
                    new Slot(
                            vertex,
                            each.mode(),
                            problem.nodeNumber(each.node()),
                            each.start(),
                            each.finish()));
        }
        return schedule;
    }

    /** The problem that this is for. */
    public Problem problem() {
        return problem;
    }

    /** Where a task has been put, if anywhere. */
    public @Nullable Slot slot(Vertex vertex) {
        return slots[vertex.index()];
    }

    boolean isPlaced(Vertex vertex) {
        return slots[vertex.index()] != null;
    }

    Timeline timeline(int node) {
        return timelines.get(node);
    }

    private void book(Placement placement) {
        for (Member member : placement.members()) {
            timelines
                    .get(problem.nodeNumber(member.node()))
                    .book(placement.start(), placement.finish(), member.resources());
        }
    }

    /** A time on a node, by its number, at which a task could run in a mode. */
    public record Slot(Vertex vertex, int mode, int node, double start, double finish) {}
}
