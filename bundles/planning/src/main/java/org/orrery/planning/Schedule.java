package org.orrery.planning;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Member;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Restriction;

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
        problem.underWay().forEach(running -> book(running.remainder(), true));
    }

    /**
     * The plan in force, re-estimated under the problem's conditions: each task keeps its nodes and
     * its turn, and is left out if they can no longer take it.
     */
    public static Schedule reestimateCurrent(Problem problem) {
        Schedule schedule = new Schedule(problem);
        for (Placement placement : problem.snapshot().current().placements()) {
            Vertex vertex = problem.vertex(placement.task());
            if (vertex != null && schedule.canPlace(vertex)) {
                schedule.admit(schedule.asPlanned(vertex));
            }
        }
        return schedule;
    }

    /** A plan that has passed {@link PlanCheck}, with each task in the slot that it gives. */
    public static Schedule of(Problem problem, Plan plan) {
        Schedule schedule = new Schedule(problem);
        plan.preemptions().forEach(each -> schedule.setDisplaced(each.victim(), true));
        plan.placements().forEach(each -> schedule.place(schedule.slotOf(each)));
        return schedule;
    }

    /** The problem that this is for. */
    public Problem problem() {
        return problem;
    }

    /** What a node has free, by its number. */
    public Timeline timeline(int node) {
        return timelines.get(node);
    }

    /** Where a task has been put, if anywhere. */
    public @Nullable Slot slot(Vertex vertex) {
        return slots[vertex.index()];
    }

    /** Those of the tasks that have been placed, in the order of the problem's vertices. */
    public List<Slot> slots() {
        return Arrays.stream(slots).flatMap(Stream::ofNullable).toList();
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

    /** When all of a slot's nodes can. */
    public double readyAt(Slot slot) {
        return slot.nodes().stream()
                .mapToDouble(node -> readyAt(slot.vertex(), slot.mode(), node))
                .max()
                .orElseThrow();
    }

    /**
     * Where a task finishes first in any mode, in a gap if one is long enough. Null if it can run
     * nowhere.
     */
    public @Nullable Slot earliest(Vertex vertex, Choice choice) {
        Slot best = null;
        for (Formation formation : vertex.formations()) {
            Slot slot = earliest(vertex, formation, choice);
            if (slot != null && (best == null || problem.merit(slot) < problem.merit(best))) {
                best = slot;
            }
        }
        return best;
    }

    /** The same, in one formation. */
    public @Nullable Slot earliest(Vertex vertex, Formation formation, Choice choice) {
        return new Search(this, vertex, formation, choice).run();
    }

    /**
     * The earliest from {@code notBefore} on that these nodes can run a task. Null if they may not.
     */
    public @Nullable Slot earliestOn(
            Vertex vertex, int mode, List<Integer> nodes, double notBefore) {
        Formation formation = problem.formation(vertex, mode, nodes).orElse(null);
        if (formation == null) {
            return null;
        }
        double seconds = 0;
        double next = notBefore;
        for (int rank = 0; rank < nodes.size(); rank++) {
            seconds = Math.max(seconds, problem.seconds(vertex, formation, rank, nodes.get(rank)));
            next = Math.max(next, readyAt(vertex, mode, nodes.get(rank)));
        }
        double start;
        do {
            start = next;
            for (int rank = 0; rank < nodes.size(); rank++) {
                next =
                        timeline(nodes.get(rank))
                                .earliestStart(next, seconds, vertex.mode(mode).demandOf(rank));
            }
        } while (next > start && nodes.size() > 1);
        return new Slot(vertex, mode, nodes, next, next + seconds);
    }

    /**
     * The earliest that a task can run where the plan in force has it. Null if it is not there, or
     * may no longer be.
     */
    public @Nullable Slot asPlanned(Vertex vertex) {
        Placement planned = problem.planned(vertex);
        if (planned == null) {
            return null;
        }
        // Replicas start one by one, and those that have are no longer to be placed.
        Restriction.Poll poll = vertex.restriction().poll();
        return earliestOn(
                vertex,
                planned.mode(),
                planned.members().stream()
                        .map(Member::node)
                        .filter(node -> poll == null || poll.electors().contains(node))
                        .map(problem::nodeNumber)
                        .toList(),
                0);
    }

    /**
     * Breaks ties for the nodes that a task is planned on already, and then for those with fewest
     * devices to idle.
     */
    public Choice usualChoice(Vertex vertex) {
        Placement planned = problem.planned(vertex);
        List<String> accustomed = planned == null ? List.of() : planned.nodes();
        return node -> {
            Node candidate = problem.nodes().get(node);
            return accustomed.contains(candidate.id()) ? -1 : candidate.capacity().devices().size();
        };
    }

    /** Puts a task in a slot. */
    public void place(Slot slot) {
        Placement placement = placementOf(slot, slot.start(), slot.finish());
        slots[slot.vertex().index()] = slot;
        placements.add(placement);
        book(placement, true);
    }

    /** Places a task if it has found a slot, and {@linkplain #guard guards} a gang's. */
    public void admit(@Nullable Slot slot) {
        if (slot != null) {
            place(slot);
            if (slot.nodes().size() > 1) {
                guard(slot);
            }
        }
    }

    /** Keeps later tasks out of a slot's resources for a time, without placing its task. */
    public void reserve(Slot slot, double from, double until) {
        book(placementOf(slot, from, until), true);
    }

    /**
     * Closes the gap before a slot whose task would otherwise starve. A gap is filled on the word
     * of estimates. Once all that is in the task's way started after it was ready, and some of that
     * is late, each new filler would only open a gap for the next.
     */
    public void guard(Slot slot) {
        Double waited = slot.vertex().waitedSeconds();
        if (waited == null) {
            return;
        }
        List<Underway> inTheWay =
                problem.underWay().stream()
                        .filter(
                                running ->
                                        running.remainder().nodes().stream()
                                                .map(problem::nodeNumber)
                                                .anyMatch(slot.nodes()::contains))
                        .toList();
        if (inTheWay.stream().allMatch(running -> running.run().elapsedSeconds() <= waited)
                && inTheWay.stream().anyMatch(Underway::isLate)) {
            reserve(slot, 0, slot.start());
        }
    }

    /** Takes a running task off the timelines, as a preemption would, or puts it back. */
    public void setDisplaced(TaskId task, boolean isDisplaced) {
        problem.underWay(task).forEach(running -> book(running.remainder(), !isDisplaced));
    }

    /** What has been placed so far. */
    public Plan toPlan() {
        return new Plan(placements);
    }

    Slot slotOf(Placement placement) {
        return new Slot(
                requireNonNull(problem.vertex(placement.task())),
                placement.mode(),
                placement.members().stream()
                        .map(member -> problem.nodeNumber(member.node()))
                        .toList(),
                placement.start(),
                placement.finish());
    }

    private Placement placementOf(Slot slot, double start, double finish) {
        List<Member> members = new ArrayList<>(slot.nodes().size());
        for (int node : slot.nodes()) {
            members.add(new Member(problem.nodes().get(node).id(), slot.demandOf(members.size())));
        }
        return new Placement(slot.vertex().id(), slot.mode(), members, start, finish);
    }

    private void book(Placement placement, boolean isTaken) {
        for (Member member : placement.members()) {
            Timeline timeline = timeline(problem.nodeNumber(member.node()));
            if (isTaken) {
                timeline.book(placement.start(), placement.finish(), member.resources());
            } else {
                timeline.release(placement.start(), placement.finish(), member.resources());
            }
        }
    }

    /** A scheduler's say in which nodes are taken. */
    @FunctionalInterface
    public interface Choice {
        /** Of two nodes that are as good as each other, the one for which this is less is taken. */
        double reluctance(int node);

        /**
         * Whether a node is to be considered for a part that takes {@code demand}, and could end at
         * {@code soonestFinish}.
         */
        default boolean admits(int node, Resources demand, double soonestFinish) {
            return true;
        }
    }
}
