package org.orrery.planning;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Resources;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;

/** Checks a scheduler's proposal against the problem that it was given. */
public final class PlanCheck {
    /** Room for a scheduler that rounds differently, as a share of the times concerned. */
    private static final double TOLERANCE = 1e-7;

    private final Problem problem;
    private final Schedule checked;

    private PlanCheck(Problem problem) {
        this.problem = problem;
        this.checked = new Schedule(problem);
    }

    /**
     * The first thing that is wrong with {@code plan}, in words; empty if it can be carried out.
     */
    public static Optional<String> fault(Problem problem, Plan plan) {
        for (Placement placement : plan.placements()) {
            if (problem.vertex(placement.task()) == null) {
                return Optional.of(placement.task() + " is not a waiting task");
            }
        }
        // Predecessors first, whatever times the plan claims for them.
        List<Placement> ordered = new ArrayList<>(plan.placements());
        ordered.sort(
                Comparator.comparingInt(
                        each -> requireNonNull(problem.vertex(each.task())).index()));
        PlanCheck check = new PlanCheck(problem);
        for (Placement placement : ordered) {
            Vertex vertex = requireNonNull(problem.vertex(placement.task()));
            Optional<String> fault =
                    check.shapeFault(vertex, placement)
                            .or(() -> check.timingFault(vertex, placement));
            if (fault.isPresent()) {
                return Optional.of(placement.task() + " " + fault.get());
            }
            int node = problem.nodeNumber(placement.node());
            check.checked.place(
                    new Schedule.Slot(
                            vertex, placement.mode(), node, placement.start(), placement.finish()));
        }
        return Optional.empty();
    }

    private Optional<String> shapeFault(Vertex vertex, Placement placement) {
        if (checked.isPlaced(vertex)) {
            return Optional.of("is placed twice");
        }
        if (!checked.canPlace(vertex)) {
            return Optional.of("is placed, but one of its predecessors is not");
        }
        if (placement.mode() < 0 || placement.mode() >= vertex.task().modes().size()) {
            return Optional.of("has no mode " + placement.mode());
        }
        Mode mode = vertex.task().modes().get(placement.mode());
        if (mode.members() != 1 || placement.members().size() != 1) {
            return Optional.of("must be placed on exactly one node");
        }
        int node = problem.nodeNumber(placement.node());
        if (node < 0) {
            return Optional.of("is placed on " + placement.node() + ", which is not a node");
        }
        if (!placement.members().get(0).resources().equals(mode.demand())) {
            return Optional.of("is not given the resources that it asks for");
        }
        return problem.refusal(vertex, placement.mode(), node)
                .map(reason -> "cannot run on " + placement.node() + ": " + reason);
    }

    private Optional<String> timingFault(Vertex vertex, Placement placement) {
        double start = placement.start();
        double finish = placement.finish();
        if (!Double.isFinite(start) || !Double.isFinite(finish)) {
            return Optional.of("has a time that is not a finite number");
        }
        int node = problem.nodeNumber(placement.node());
        double slack = TOLERANCE * Math.max(1, Math.abs(finish));
        if (start + slack < checked.readyAt(vertex, placement.mode(), node)) {
            return Optional.of("starts before its inputs can be on " + placement.node());
        }
        if (finish - start + slack < problem.seconds(vertex, placement.mode(), node)) {
            return Optional.of("is given less time than it takes on " + placement.node());
        }
        double from = start + slack;
        double seconds = finish - slack - from;
        Resources demand = placement.members().get(0).resources();
        if (seconds > 0 && checked.timeline(node).earliestStart(from, seconds, demand) > from) {
            return Optional.of("overbooks " + placement.node());
        }
        return Optional.empty();
    }
}
