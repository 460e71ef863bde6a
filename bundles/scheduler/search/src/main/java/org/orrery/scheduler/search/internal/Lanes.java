package org.orrery.scheduler.search.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.orrery.api.model.Resources;
import org.orrery.planning.Formation;
import org.orrery.planning.Problem;
import org.orrery.planning.Schedule;
import org.orrery.planning.Slot;
import org.orrery.planning.Underway;
import org.orrery.planning.Vertex;

/**
 * A problem in arrays, with each node as so many lanes that run one task at a time. Tasks are
 * numbered after their predecessors. Thread-safe.
 *
 * <p>It holds the tasks that the first plan has placed, and is exact for them.
 */
final class Lanes {
    /** The most cells in a table by task and lane, or by lane and lane: 8 MB. */
    private static final int MAX_CELLS = 1 << 20;

    final int tasks;
    final int count;

    /** Predecessors, and when a lane is free and has all else that a task reads. */
    final Side before;

    /** Successors, and by how much a task's job is due before the last. */
    final Side after;

    /** What each {@link Sketch} that looks ahead to a side would work out alike. */
    final Map<Side, double[]> outlooks = new ConcurrentHashMap<>();

    private final Problem problem;
    private final Goal goal;
    private final List<Vertex> vertices;
    private final int[] jobOf;
    private final double[] meanSeconds;
    private final int[] nodeOf;
    private final double[] secondsPerByte;

    // At task * count + lane.
    private final double[] seconds;
    private final int[] modes;

    private Lanes(Schedule first, Goal goal, int[] nodeOf) {
        this.problem = first.problem();
        this.goal = goal;
        this.nodeOf = nodeOf;
        vertices = first.slots().stream().map(Slot::vertex).toList();
        tasks = vertices.size();
        count = nodeOf.length;
        jobOf = vertices.stream().mapToInt(Vertex::job).toArray();
        secondsPerByte = new double[count * count];
        Arrays.setAll(
                secondsPerByte,
                cell ->
                        problem.rates()
                                .transferSeconds(1, nodeOf[cell / count], nodeOf[cell % count]));
        seconds = new double[tasks * count];
        modes = new int[tasks * count];
        double[] ready = new double[tasks * count];
        double[] leads = new double[tasks * count];
        double[] busy = busySeconds();
        double lastDue = Arrays.stream(jobOf).mapToDouble(goal::due).max().orElseThrow();
        for (int task = 0; task < tasks; task++) {
            for (int lane = 0; lane < count; lane++) {
                int cell = task * count + lane;
                chooseMode(cell, vertices.get(task), nodeOf[lane]);
                ready[cell] =
                        Math.max(
                                busy[lane],
                                problem.suppliedAt(vertices.get(task), modes[cell], nodeOf[lane]));
                leads[cell] = lastDue - goal.due(jobOf[task]);
            }
        }
        meanSeconds = new double[tasks];
        Arrays.setAll(
                meanSeconds,
                task ->
                        Arrays.stream(seconds, task * count, (task + 1) * count)
                                .filter(Double::isFinite)
                                .average()
                                .orElseThrow());
        List<List<Vertex.Edge>> inputs = inputs();
        before = new Side(inputs, ready);
        after = new Side(reversed(inputs), leads);
    }

    /**
     * Empty if the problem is too large, or a task may take several nodes, or tasks take different
     * shares of some node.
     */
    static Optional<Lanes> of(Schedule first, Goal goal) {
        Problem problem = first.problem();
        List<Slot> slots = first.slots();
        Set<Resources> demands = new HashSet<>();
        for (Slot slot : slots) {
            for (Formation formation : slot.vertex().formations()) {
                if (formation.width() > 1) {
                    return Optional.empty();
                }
                demands.add(slot.vertex().mode(formation.mode()).demandOf(0));
            }
        }
        problem.underWay()
                .forEach(
                        running ->
                                running.remainder()
                                        .members()
                                        .forEach(member -> demands.add(member.resources())));
        IntStream.Builder nodes = IntStream.builder();
        int most = slots.size() + problem.underWay().size();
        for (int node = 0; node < problem.nodes().size(); node++) {
            Resources capacity = problem.nodes().get(node).capacity();
            int[] counts =
                    demands.stream()
                            .mapToInt(demand -> fits(demand, capacity, most))
                            .filter(fit -> fit > 0)
                            .distinct()
                            .toArray();
            if (counts.length > 1) {
                return Optional.empty();
            }
            Collections.nCopies(Arrays.stream(counts).sum(), node).forEach(nodes::add);
        }
        int[] nodeOf = nodes.build().toArray();
        return (long) nodeOf.length * Math.max(nodeOf.length, slots.size()) > MAX_CELLS
                ? Optional.empty()
                : Optional.of(new Lanes(first, goal, nodeOf));
    }

    /** Infinite where the task may not run. */
    double seconds(int task, int lane) {
        return seconds[task * count + lane];
    }

    double secondsPerByte(int lane, int other) {
        return secondsPerByte[lane * count + other];
    }

    /** Over the lanes that may run it. */
    double meanSeconds(int task) {
        return meanSeconds[task];
    }

    double meanSecondsPerByte() {
        return problem.rates().meanSecondsPerByte();
    }

    /**
     * How near a task in a lane can come to one end of the schedule. This is the innermost loop of
     * the search.
     *
     * @param least what the lane itself allows
     * @param reach the time between that end and the far edge of each of the task's neighbours
     */
    double clearance(Side side, int task, int lane, double least, int[] laneOf, double[] reach) {
        double floor = side.floor[task * count + lane];
        double clearance = floor > least ? floor : least;
        int row = lane * count;
        for (int edge = side.firstEdge[task], end = side.firstEdge[task + 1]; edge < end; edge++) {
            int other = side.neighbour[edge];
            double arrival = reach[other] + side.bytes[edge] * secondsPerByte[row + laneOf[other]];
            // Math.max is slower, as it minds NaN and the sign of 0.
            clearance = arrival > clearance ? arrival : clearance;
        }
        return clearance;
    }

    /** {@code finish} is by task. */
    Goal.Score score(double[] finish) {
        double[] ends = new double[goal.jobs()];
        for (int task = 0; task < tasks; task++) {
            if (finish[task] > ends[jobOf[task]]) {
                ends[jobOf[task]] = finish[task];
            }
        }
        return goal.score(ends);
    }

    /** That of a schedule of the same tasks. */
    Layout layout(Schedule schedule) {
        List<Slot> slots = schedule.slots();
        int[] order = Layout.sorted(IntStream.range(0, tasks), task -> slots.get(task).start());
        int[] laneOf = new int[tasks];
        double[] free = busySeconds();
        for (int task : order) {
            Slot slot = slots.get(task);
            laneOf[task] = soonestFree(slot.node(), free).orElseThrow();
            free[laneOf[task]] = slot.finish();
        }
        return new Layout(this, order, laneOf);
    }

    /** It is timed by the problem's own rules, and no task starts later than in the layout. */
    Schedule schedule(Layout layout) {
        Schedule schedule = new Schedule(problem);
        for (int task : Layout.sorted(Arrays.stream(layout.order), each -> layout.start[each])) {
            int lane = layout.lane[task];
            schedule.place(
                    requireNonNull(
                            schedule.earliestOn(
                                    vertices.get(task),
                                    modes[task * count + lane],
                                    List.of(nodeOf[lane]),
                                    0)));
        }
        return schedule;
    }

    /** Of a node's lanes, if it has any. */
    private OptionalInt soonestFree(int node, double[] freeAt) {
        return IntStream.range(0, count)
                .filter(lane -> nodeOf[lane] == node)
                .reduce((one, other) -> freeAt[other] < freeAt[one] ? other : one);
    }

    private static int fits(Resources demand, Resources capacity, int most) {
        int fit = 0;
        for (Resources left = capacity;
                fit < most && left.covers(demand);
                left = left.minus(demand)) {
            fit++;
        }
        return fit;
    }

    private void chooseMode(int cell, Vertex vertex, int node) {
        seconds[cell] = Double.POSITIVE_INFINITY;
        for (Formation formation : vertex.formations()) {
            if (problem.refusal(vertex, formation, 0, node).isEmpty()) {
                double taken = problem.seconds(vertex, formation, 0, node);
                if (taken < seconds[cell]) {
                    seconds[cell] = taken;
                    modes[cell] = formation.mode();
                }
            }
        }
    }

    /** For how long the work under way holds each lane. */
    private double[] busySeconds() {
        double[] busy = new double[count];
        for (Underway running : problem.underWay()) {
            for (String node : running.remainder().nodes()) {
                soonestFree(problem.nodeNumber(node), busy)
                        .ifPresent(
                                lane ->
                                        busy[lane] =
                                                Math.max(busy[lane], running.remainder().finish()));
            }
        }
        return busy;
    }

    /** The edges into each task, from tasks by their numbers here. */
    private List<List<Vertex.Edge>> inputs() {
        int[] numbers = new int[problem.vertices().size()];
        for (int task = 0; task < tasks; task++) {
            numbers[vertices.get(task).index()] = task;
        }
        return vertices.stream()
                .map(
                        vertex ->
                                vertex.edges().stream()
                                        .map(
                                                edge ->
                                                        new Vertex.Edge(
                                                                numbers[edge.from()], edge.bytes()))
                                        .toList())
                .toList();
    }

    private static List<List<Vertex.Edge>> reversed(List<List<Vertex.Edge>> edges) {
        List<List<Vertex.Edge>> reversed = new ArrayList<>();
        for (int task = 0; task < edges.size(); task++) {
            reversed.add(new ArrayList<>());
            for (Vertex.Edge edge : edges.get(task)) {
                reversed.get(edge.from()).add(new Vertex.Edge(task, edge.bytes()));
            }
        }
        return reversed;
    }
}
