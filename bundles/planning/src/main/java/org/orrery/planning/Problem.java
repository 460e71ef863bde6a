package org.orrery.planning;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.Input;
import org.orrery.api.model.Node;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.OpenJob;
import org.orrery.api.plan.OpenJob.Stored;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Snapshot;
import org.orrery.api.plan.Snapshot.Running;
import org.orrery.planning.Vertex.Edge;
import org.orrery.planning.Vertex.Supply;

/** A snapshot with its waiting tasks and its nodes numbered, and the cost model over them. */
public final class Problem {
    /** No task takes less, so that even an empty one has a place of its own on a timeline. */
    private static final double LEAST_SECONDS = 1e-9;

    private final Snapshot snapshot;
    private final Rates rates;
    private final Map<String, Integer> nodeNumbers = new HashMap<>();
    private final List<Vertex> vertices = new ArrayList<>();
    private final Map<TaskId, Vertex> verticesById = new HashMap<>();
    private final Map<TaskId, List<Placement>> underWay = new LinkedHashMap<>();

    public Problem(Snapshot snapshot) {
        this.snapshot = snapshot;
        this.rates = new Rates(snapshot.network(), snapshot.assumedBytesPerSecond());
        for (Node node : snapshot.network().nodes()) {
            nodeNumbers.put(node.id(), nodeNumbers.size());
        }
        Map<TaskId, List<Running>> running =
                snapshot.running().stream().collect(Collectors.groupingBy(Running::task));
        for (int number = 0; number < snapshot.jobs().size(); number++) {
            OpenJob job = snapshot.jobs().get(number);
            for (Task task : job.definition().tasks()) {
                TaskId id = new TaskId(job.id(), task.id());
                List<Running> started = running.get(id);
                if (started != null) {
                    underWay.put(id, started.stream().map(each -> remainder(each, task)).toList());
                }
                if (job.waiting().contains(task.id())) {
                    add(id, task, number);
                }
            }
        }
    }

    /** The snapshot that this was made from. */
    public Snapshot snapshot() {
        return snapshot;
    }

    /** The nodes; a node's number is its place here. */
    public List<Node> nodes() {
        return snapshot.network().nodes();
    }

    /** The number of the node with this id, or -1 if there is none. */
    public int nodeNumber(String id) {
        return nodeNumbers.getOrDefault(id, -1);
    }

    /** The rates between the nodes. */
    public Rates rates() {
        return rates;
    }

    /** The waiting tasks of all jobs, each after its predecessors. */
    public List<Vertex> vertices() {
        return Collections.unmodifiableList(vertices);
    }

    /** The task with this id, if it waits. */
    public @Nullable Vertex vertex(TaskId id) {
        return verticesById.get(id);
    }

    /** The job that a task belongs to. */
    public OpenJob job(Vertex vertex) {
        return snapshot.jobs().get(vertex.job());
    }

    /** What is left of each running task, from time 0 on. */
    public Collection<Placement> underWay() {
        return underWay.values().stream().flatMap(List::stream).toList();
    }

    /** Why a node cannot run a task in a mode; empty if it can. */
    public Optional<String> refusal(Vertex vertex, int mode, int node) {
        for (Placement running : underWay.getOrDefault(vertex.id(), List.of())) {
            if (nodeNumber(running.node()) == node) {
                return Optional.of("it is overrunning there");
            }
        }
        if (job(vertex)
                .avoided()
                .getOrDefault(vertex.id().task(), Set.of())
                .contains(nodes().get(node).id())) {
            return Optional.of("its disk filled up in an earlier attempt");
        }
        return Feasibility.refusal(
                vertex.task(), vertex.task().modes().get(mode), nodes().get(node));
    }

    /** How long a task takes in a mode on a node. */
    public double seconds(Vertex vertex, int mode, int node) {
        return seconds(vertex.id(), vertex.task(), mode, nodes().get(node));
    }

    /**
     * When a node can have a task's shipped files and the inputs whose place is settled. Transfers
     * that are under way there go on.
     */
    public double suppliedAt(Vertex vertex, int mode, int node) {
        OpenJob.Queued queued = job(vertex).queued().get(vertex.id().task());
        if (queued != null && nodeNumber(queued.node()) == node) {
            double ready = suppliedAt(vertex, mode, node, queued.seconds());
            // A transfer that should have ended and has not is no longer counted on.
            if (ready > 0 || !queued.isFetching()) {
                return ready;
            }
        }
        return suppliedAt(vertex, mode, node, 0);
    }

    private double suppliedAt(Vertex vertex, int mode, int node, double queuedSeconds) {
        double ready = 0;
        for (Supply supply : vertex.supplies()) {
            ready = Math.max(ready, arrival(supply, node, queuedSeconds));
        }
        for (String path : vertex.task().modes().get(mode).files()) {
            Stored file = job(vertex).files().get(path);
            if (file != null) {
                ready =
                        Math.max(
                                ready,
                                arrival(supply(file, file.content().bytes()), node, queuedSeconds));
            }
        }
        return ready;
    }

    private double seconds(TaskId id, Task task, int mode, Node node) {
        Estimate estimate = snapshot.estimates().find(id, mode, node.id());
        double seconds =
                estimate != null ? estimate.seconds() : task.modes().get(mode).guessedSeconds(node);
        return Math.max(LEAST_SECONDS, seconds);
    }

    private double arrival(Supply supply, int node, double queuedSeconds) {
        double transfer = supply.holders().isEmpty() ? 0 : Double.POSITIVE_INFINITY;
        for (int holder : supply.holders()) {
            transfer = Math.min(transfer, rates.transferSeconds(supply.bytes(), holder, node));
        }
        return Math.max(supply.readyAt(), -queuedSeconds) + transfer;
    }

    private Placement remainder(Running started, Task task) {
        Node node = nodes().get(nodeNumber(started.members().get(0).node()));
        double left =
                started.remainingSeconds() != null
                        ? started.remainingSeconds()
                        : Remainder.ofGuess(
                                seconds(started.task(), task, started.mode(), node),
                                started.elapsedSeconds());
        return new Placement(started.task(), started.mode(), started.members(), 0, left);
    }

    private void add(TaskId id, Task task, int jobNumber) {
        OpenJob job = snapshot.jobs().get(jobNumber);
        Map<String, Long> guessedBytes = new LinkedHashMap<>();
        Set<String> readWhole = new HashSet<>();
        for (Input input : task.inputs()) {
            guessedBytes.merge(input.from(), input.bytes(), Long::sum);
            if (input.file() == null) {
                readWhole.add(input.from());
            }
        }
        guessedBytes.keySet().removeAll(job.leftOut().getOrDefault(task.id(), Set.of()));
        List<Edge> edges = new ArrayList<>();
        List<Supply> supplies = new ArrayList<>();
        guessedBytes.forEach(
                (from, guess) -> {
                    TaskId maker = new TaskId(job.id(), from);
                    OpenJob.Stored output = job.outputs().get(from);
                    Long whole =
                            output != null
                                    ? Long.valueOf(output.content().bytes())
                                    : snapshot.estimates().outputBytes().get(maker);
                    // A real or learnt size replaces the guess, unless the guess is for a part.
                    boolean guessIsForPart = guess > 0 && !readWhole.contains(from);
                    long bytes =
                            whole == null ? guess : guessIsForPart ? Math.min(guess, whole) : whole;
                    Vertex waiting = verticesById.get(maker);
                    List<Placement> attempts = underWay.get(maker);
                    if (waiting != null) {
                        edges.add(new Edge(waiting.index(), bytes));
                    } else if (attempts != null) {
                        Placement running =
                                Collections.min(
                                        attempts, Comparator.comparingDouble(Placement::finish));
                        supplies.add(
                                new Supply(
                                        running.finish(),
                                        List.of(nodeNumber(running.node())),
                                        bytes));
                    } else {
                        supplies.add(supply(requireNonNull(output, from), bytes));
                    }
                });
        Vertex vertex =
                new Vertex(
                        vertices.size(),
                        id,
                        task,
                        jobNumber,
                        List.copyOf(edges),
                        List.copyOf(supplies));
        vertices.add(vertex);
        verticesById.put(id, vertex);
    }

    private Supply supply(Stored stored, long bytes) {
        List<Integer> holders =
                stored.holders().stream().map(this::nodeNumber).filter(node -> node >= 0).toList();
        return new Supply(-stored.ageSeconds(), holders, bytes);
    }
}
