package org.orrery.planning;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.orrery.api.model.Member;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;

/** Checks a scheduler's proposal against the problem that it was given. */
public final class PlanCheck {
    /** Room for a scheduler that rounds differently, as a share of the times concerned. */
    private static final double TOLERANCE = 1e-7;

    private final Problem problem;
    private final Schedule checked;
    private final Set<TaskId> victims = new HashSet<>();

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
        PlanCheck check = new PlanCheck(problem);
        for (Plan.Preemption preemption : plan.preemptions()) {
            Optional<String> fault = check.displace(preemption, plan);
            if (fault.isPresent()) {
                return Optional.of(preemption.victim() + " " + fault.get());
            }
        }
        // Predecessors first, whatever times the plan claims for them.
        List<Placement> ordered = new ArrayList<>(plan.placements());
        ordered.sort(
                Comparator.comparingInt(
                        each -> requireNonNull(problem.vertex(each.task())).index()));
        for (Placement placement : ordered) {
            Optional<String> fault = check.place(placement);
            if (fault.isPresent()) {
                return Optional.of(placement.task() + " " + fault.get());
            }
        }
        return Optional.empty();
    }

    private Optional<String> displace(Plan.Preemption preemption, Plan plan) {
        if (problem.underWay(preemption.victim()).isEmpty()) {
            return Optional.of("is preempted, but is not running");
        }
        if (!victims.add(preemption.victim())) {
            return Optional.of("is preempted twice");
        }
        if (plan.placements().stream()
                .noneMatch(each -> each.task().equals(preemption.beneficiary()))) {
            return Optional.of(
                    "is preempted for " + preemption.beneficiary() + ", which is not placed");
        }
        checked.setDisplaced(preemption.victim(), true);
        return Optional.empty();
    }

    private Optional<String> place(Placement placement) {
        Slot slot = checked.slotOf(placement);
        Optional<String> fault =
                orderFault(slot.vertex())
                        .or(() -> shapeFault(slot, placement))
                        .or(() -> timingFault(slot));
        if (fault.isEmpty()) {
            checked.place(slot);
        }
        return fault;
    }

    private Optional<String> orderFault(Vertex vertex) {
        if (checked.slot(vertex) != null) {
            return Optional.of("is placed twice");
        }
        if (!checked.canPlace(vertex)) {
            return Optional.of("is placed, but one of its predecessors is not");
        }
        boolean readsVictim =
                !victims.isEmpty()
                        && !vertex.isReady()
                        && vertex.task().predecessors().stream()
                                .anyMatch(
                                        each ->
                                                victims.contains(
                                                        new TaskId(vertex.id().job(), each)));
        return readsVictim
                ? Optional.of("is placed, but one of its predecessors is preempted")
                : Optional.empty();
    }

    private Optional<String> shapeFault(Slot slot, Placement placement) {
        Vertex vertex = slot.vertex();
        List<Formation> possible =
                vertex.formations().stream().filter(each -> each.mode() == slot.mode()).toList();
        if (possible.isEmpty()) {
            return Optional.of("has no mode " + slot.mode());
        }
        int width = possible.get(0).width();
        if (slot.nodes().size() != width
                || (width > 1 && Set.copyOf(placement.nodes()).size() != width)) {
            return Optional.of(
                    "must be placed on exactly "
                            + (width == 1 ? "one node" : width + " different nodes"));
        }
        Formation formation =
                possible.stream()
                        .filter(each -> each.includes(placement.node()))
                        .findFirst()
                        .orElse(possible.get(0));
        for (int rank = 0; rank < width; rank++) {
            Member member = placement.members().get(rank);
            int node = slot.nodes().get(rank);
            if (node < 0) {
                return Optional.of("is placed on " + member.node() + ", which is not a node");
            }
            if (!member.resources().equals(slot.demandOf(rank))) {
                return Optional.of("is not given the resources that it asks for");
            }
            Optional<String> refusal = problem.refusal(vertex, formation, rank, node);
            if (refusal.isPresent()) {
                return Optional.of("cannot run on " + member.node() + ": " + refusal.get());
            }
        }
        return Optional.empty();
    }

    private Optional<String> timingFault(Slot slot) {
        if (!Double.isFinite(slot.start()) || !Double.isFinite(slot.finish())) {
            return Optional.of("has a time that is not a finite number");
        }
        Formation formation =
                problem.formation(slot.vertex(), slot.mode(), slot.nodes()).orElseThrow();
        double slack = TOLERANCE * Math.max(1, Math.abs(slot.finish()));
        double from = slot.start() + slack;
        double seconds = slot.finish() - slack - from;
        for (int rank = 0; rank < slot.nodes().size(); rank++) {
            int node = slot.nodes().get(rank);
            String id = problem.nodes().get(node).id();
            if (from < checked.readyAt(slot.vertex(), slot.mode(), node)) {
                return Optional.of("starts before its inputs can be on " + id);
            }
            if (slot.finish() - slot.start() + slack
                    < problem.seconds(slot.vertex(), formation, rank, node)) {
                return Optional.of("is given less time than it takes on " + id);
            }
            if (seconds > 0
                    && checked.timeline(node).earliestStart(from, seconds, slot.demandOf(rank))
                            > from) {
                return Optional.of("overbooks " + id);
            }
        }
        return Optional.empty();
    }
}
