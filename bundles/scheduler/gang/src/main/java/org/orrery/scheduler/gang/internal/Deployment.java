package org.orrery.scheduler.gang.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Snapshot;
import org.orrery.planning.Formation;
import org.orrery.planning.Problem;
import org.orrery.planning.Schedule;
import org.orrery.planning.Slot;
import org.orrery.planning.Underway;
import org.orrery.planning.Vertex;

/**
 * One round of opportunistic load balancing: the ready tasks are taken in turn, and each is
 * started, or else keeps its turn by a reservation that those behind it may not delay.
 */
final class Deployment {
    /**
     * Blocked tasks that are given a reservation and a reason. The rest get theirs as they move up.
     */
    private static final int MAX_RESERVATIONS = 64;

    /**
     * A task that starts this soon after one of a job of the same name has finished is taken to
     * have been waiting for that.
     */
    private static final double BACK_TO_BACK_SECONDS = 1;

    private final Problem problem;
    private final Schedule schedule;
    private final List<Plan.Preemption> preemptions = new ArrayList<>();
    private final Map<TaskId, String> reasons = new HashMap<>();

    /** The slots that are taken now, by node. */
    private final int[] busySlots;

    /** The running tasks that may yet be preempted, with their jobs' priorities. */
    private final Map<TaskId, Priority> running = new LinkedHashMap<>();

    Deployment(Snapshot snapshot) {
        problem = new Problem(snapshot);
        schedule = new Schedule(problem);
        busySlots = new int[problem.nodes().size()];
        for (Underway each : problem.underWay()) {
            if (!each.run().isStopping()) {
                running.put(each.run().task(), each.job().definition().priority());
            }
            each.run()
                    .members()
                    .forEach(
                            member ->
                                    busySlots[problem.nodeNumber(member.node())] +=
                                            member.resources().slots());
        }
    }

    Problem problem() {
        return problem;
    }

    /**
     * Offers each ready task to a policy, unless it is on its way to nodes that are still free for
     * it.
     *
     * @param precedence whose differences outweigh a dispatch that is under way
     * @param order among the rest
     */
    Plan run(Comparator<Vertex> precedence, Comparator<Vertex> order, Consumer<Vertex> policy) {
        List<Vertex> ready =
                problem.vertices().stream()
                        .filter(Vertex::isReady)
                        .sorted(
                                Comparator.comparing(this::isRival)
                                        .thenComparing(precedence)
                                        .thenComparing(vertex -> !isDispatched(vertex))
                                        .thenComparing(order))
                        .toList();
        for (Vertex vertex : ready) {
            Slot kept = isDispatched(vertex) ? schedule.asPlanned(vertex) : null;
            if (kept != null && canStart(kept)) {
                start(kept);
            } else if (isRival(vertex)) {
                startIfFree(vertex);
            } else if (reasons.size() < MAX_RESERVATIONS || hasIdleSlot()) {
                policy.accept(vertex);
            }
        }
        return new Plan(schedule.toPlan().placements(), true, preemptions, reasons);
    }

    /** Starts a task in the fastest mode that is free, and otherwise has it wait its turn. */
    void startOrQueue(Vertex vertex) {
        if (!startIfFree(vertex) && reasons.size() < MAX_RESERVATIONS) {
            vertex.formations().stream()
                    .flatMap(
                            formation ->
                                    Stream.ofNullable(
                                            schedule.earliest(
                                                    vertex,
                                                    formation,
                                                    schedule.usualChoice(vertex))))
                    .min(
                            Comparator.comparingDouble(
                                    slot ->
                                            slot.start()
                                                    + problem.nodes()
                                                            .get(slot.node())
                                                            .queueSeconds()))
                    .ifPresent(slot -> queue(slot, "waits for room"));
        }
    }

    /** Where a task would finish first if it started now. */
    Optional<Slot> now(Vertex vertex) {
        return vertex.formations().stream()
                .flatMap(formation -> now(vertex, formation).stream())
                .min(Comparator.comparingDouble(problem::merit));
    }

    Optional<Slot> now(Vertex vertex, Formation formation) {
        return Optional.ofNullable(
                        schedule.earliest(
                                vertex, formation, new Idle(schedule.usualChoice(vertex))))
                .filter(this::canStart)
                .filter(this::isWorthItsQueue);
    }

    /** Where it would finish first, however long it waited. */
    Optional<Slot> soonest(Vertex vertex) {
        return Optional.ofNullable(schedule.earliest(vertex, schedule.usualChoice(vertex)));
    }

    /** Its nodes are held from now on, though the program starts only once its inputs are there. */
    void start(Slot slot) {
        schedule.place(slot);
        schedule.reserve(slot, 0, slot.start());
        slot.nodes().forEach(node -> busySlots[node] += slot.demandOf(0).slots());
    }

    void queue(Slot slot, String why) {
        if (reasons.size() < MAX_RESERVATIONS) {
            schedule.reserve(slot, slot.start(), slot.finish());
            schedule.guard(slot);
            String mode = slot.vertex().mode(slot.mode()).name();
            reasons.put(
                    slot.vertex().id(),
                    why
                            + " on "
                            + slot.nodes().stream()
                                    .map(node -> problem.nodes().get(node).id())
                                    .collect(Collectors.joining(", "))
                            + (mode == null ? "" : ", for mode " + mode));
        }
    }

    /** The running tasks that a waiting one may preempt. Equals never preempt each other. */
    List<TaskId> below(Vertex vertex) {
        Priority own = problem.job(vertex).definition().priority();
        return running.entrySet().stream()
                .filter(each -> each.getValue().compareTo(own) < 0)
                .map(Map.Entry::getKey)
                .toList();
    }

    /**
     * Whether a slot counts on the room of a higher task that belongs to a stream, such as a
     * mission's runs that follow each other with no pause. The next of those would get that room
     * first.
     */
    boolean isHeldByStream(Slot slot) {
        Priority own = problem.job(slot.vertex()).definition().priority();
        return problem.underWay().stream()
                .anyMatch(
                        each -> {
                            Double sinceLast = each.job().sinceFinishSeconds();
                            return each.job().definition().priority().compareTo(own) > 0
                                    && sinceLast != null
                                    && sinceLast
                                            <= each.run().elapsedSeconds() + BACK_TO_BACK_SECONDS
                                    && each.run().members().stream()
                                            .anyMatch(
                                                    member ->
                                                            slot.nodes()
                                                                    .contains(
                                                                            problem.nodeNumber(
                                                                                    member
                                                                                            .node())));
                        });
    }

    /** The answer to a question, were these running tasks gone. */
    <T> T without(List<TaskId> victims, Supplier<T> question) {
        victims.forEach(victim -> schedule.setDisplaced(victim, true));
        T answer = question.get();
        victims.forEach(victim -> schedule.setDisplaced(victim, false));
        return answer;
    }

    /**
     * Starts a task at the least cost in lower ones.
     *
     * @param aim a slot that will do, as the timelines stand. There is one when all that is below
     *     the task is gone
     */
    void preemptFor(Vertex vertex, ToDoubleFunction<Underway> cost, Supplier<Optional<Slot>> aim) {
        List<TaskId> victims =
                new Victims(schedule, below(vertex), cost, () -> aim.get().isPresent()).cheapest();
        for (TaskId victim : victims) {
            schedule.setDisplaced(victim, true);
            running.remove(victim);
            preemptions.add(new Plan.Preemption(victim, vertex.id()));
        }
        start(aim.get().orElseThrow());
    }

    private boolean startIfFree(Vertex vertex) {
        Optional<Slot> slot = now(vertex);
        slot.ifPresent(this::start);
        return slot.isPresent();
    }

    /** An annex's free slot is no head start if a busy node would be done sooner. */
    private boolean isWorthItsQueue(Slot slot) {
        return !problem.nodes().get(slot.node()).isAnnex()
                || soonest(slot.vertex()).filter(other -> other.finish() < slot.finish()).isEmpty();
    }

    private boolean canStart(Slot slot) {
        return slot.start() <= schedule.readyAt(slot)
                && IntStream.range(0, slot.nodes().size())
                        .allMatch(
                                rank ->
                                        isFree(
                                                slot.nodes().get(rank),
                                                slot.demandOf(rank),
                                                slot.finish()));
    }

    private boolean isFree(int node, Resources demand, double until) {
        return schedule.timeline(node).earliestStart(0, until, demand) <= 0;
    }

    private boolean hasIdleSlot() {
        return IntStream.range(0, busySlots.length)
                .anyMatch(node -> isFree(node, Resources.ONE_SLOT, Double.MIN_VALUE));
    }

    private boolean isDispatched(Vertex vertex) {
        return problem.snapshot().current().isImmediate() && problem.planned(vertex) != null;
    }

    /** A second attempt at a task that overruns gets only what nothing else wants. */
    private boolean isRival(Vertex vertex) {
        return !vertex.task().isReplicated() && !problem.underWay(vertex.id()).isEmpty();
    }

    /** Takes only nodes that are free now, and between equals the one that is least busy. */
    private final class Idle implements Schedule.Choice {
        private final Schedule.Choice usual;

        Idle(Schedule.Choice usual) {
            this.usual = usual;
        }

        @Override
        public double reluctance(int node) {
            return usual.reluctance(node)
                    + busySlots[node] / (problem.nodes().get(node).capacity().slots() + 1.0);
        }

        @Override
        public boolean admits(int node, Resources demand, double soonestFinish) {
            return isFree(node, demand, soonestFinish);
        }
    }
}
