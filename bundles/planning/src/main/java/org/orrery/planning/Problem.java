package org.orrery.planning;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Device;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.Input;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Node;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.OpenJob;
import org.orrery.api.plan.OpenJob.Stored;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Restriction;
import org.orrery.api.plan.Snapshot;
import org.orrery.api.plan.Snapshot.Running;
import org.orrery.planning.Vertex.Edge;
import org.orrery.planning.Vertex.Supply;

/** A snapshot with its waiting tasks and its nodes numbered, and the cost model over them. */
public final class Problem {
    /** No task takes less, so that even an empty one has a place of its own on a timeline. */
    private static final double LEAST_SECONDS = 1e-9;

    /** A task is late once it is set to take this much of its estimate. */
    private static final double LATE_FACTOR = 1.01;

    private final Snapshot snapshot;
    private final Rates rates;
    private final Map<String, Integer> nodeNumbers = new HashMap<>();
    private final List<Vertex> vertices = new ArrayList<>();
    private final Map<TaskId, Vertex> verticesById = new HashMap<>();
    private final Map<TaskId, List<Underway>> underWay = new LinkedHashMap<>();
    private final Map<TaskId, Placement> planned = new HashMap<>();

    public Problem(Snapshot snapshot) {
        this.snapshot = snapshot;
        this.rates = new Rates(snapshot.network(), snapshot.assumedBytesPerSecond());
        for (Node node : snapshot.network().nodes()) {
            nodeNumbers.put(node.id(), nodeNumbers.size());
        }
        snapshot.current().placements().forEach(each -> planned.put(each.task(), each));
        Map<TaskId, List<Running>> running =
                snapshot.running().stream().collect(Collectors.groupingBy(Running::task));
        for (int number = 0; number < snapshot.jobs().size(); number++) {
            OpenJob job = snapshot.jobs().get(number);
            for (Task task : job.definition().tasks()) {
                TaskId id = new TaskId(job.id(), task.id());
                List<Running> started = running.get(id);
                if (started != null) {
                    underWay.put(
                            id, started.stream().map(each -> remainder(each, job, task)).toList());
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

    /** The attempts that are running. */
    public List<Underway> underWay() {
        return underWay.values().stream().flatMap(List::stream).toList();
    }

    /** Those of one task, which has several if it is raced or replicated. */
    public List<Underway> underWay(TaskId task) {
        return underWay.getOrDefault(task, List.of());
    }

    /** Where the plan in force has a task, if anywhere. Its times are out of date. */
    public @Nullable Placement planned(Vertex vertex) {
        return planned.get(vertex.id());
    }

    /** Why a node cannot have a rank in a task; empty if it can. */
    public Optional<String> refusal(Vertex vertex, Formation formation, int rank, int node) {
        Node candidate = nodes().get(node);
        for (Underway running : underWay(vertex.id())) {
            if (running.remainder().nodes().contains(candidate.id())) {
                return Optional.of("it is running there already");
            }
        }
        Optional<String> refusal =
                Feasibility.refusal(
                        vertex.task(), vertex.restriction(), formation.mode(), rank, candidate);
        return refusal.isPresent() || formation.includes(candidate.id())
                ? refusal
                : Optional.of("it has no vote to cast beside the other replicas");
    }

    /** The formation in which these nodes, in this order, may run a task in a mode. */
    public Optional<Formation> formation(Vertex vertex, int mode, List<Integer> nodes) {
        for (Formation formation : vertex.formations()) {
            boolean fits = formation.mode() == mode && formation.width() == nodes.size();
            for (int rank = 0; fits && rank < nodes.size(); rank++) {
                fits =
                        nodes.get(rank) >= 0
                                && refusal(vertex, formation, rank, nodes.get(rank)).isEmpty();
            }
            if (fits) {
                return Optional.of(formation);
            }
        }
        return Optional.empty();
    }

    /**
     * How long a node takes over its part in a task, with the wait in an annex's queue and the
     * loading of a bitstream that it lacks.
     */
    public double seconds(Vertex vertex, Formation formation, int rank, int node) {
        Node member = nodes().get(node);
        Mode mode = vertex.mode(formation.mode());
        double seconds =
                formation.turns() * seconds(vertex.id(), vertex.task(), formation.mode(), member);
        if (!mode.hasFpga(rank)) {
            return seconds;
        }
        Digest bitstream = job(vertex).definition().bitstream(mode);
        return seconds
                + member.devices().stream()
                        .filter(device -> device.kind().equals(Device.FPGA) && device.works())
                        .mapToDouble(device -> device.holds(bitstream) ? 0 : device.loadSeconds())
                        .min()
                        .orElse(0);
    }

    /**
     * A slot's finish, for weighing it against one in another mode. A guess does not say how much
     * of a task's time wants a core, so until the task has run, load picks its nodes but does not
     * overrule what its job says of its modes.
     */
    public double merit(Slot slot) {
        double loaded = 0;
        double unloaded = 0;
        for (int node : slot.nodes()) {
            Estimate estimate =
                    snapshot.estimates()
                            .find(slot.vertex().id(), slot.mode(), nodes().get(node).id());
            if (estimate == null || !estimate.isGuess()) {
                return slot.finish();
            }
            loaded = Math.max(loaded, estimate.seconds());
            unloaded = Math.max(unloaded, estimate.unloadedSeconds());
        }
        // Rounded, so that modes which are guessed alike are taken in the job's order.
        return (float) (slot.finish() - loaded + unloaded);
    }

    /** The longest path from the start of each task to its job's end, by vertex index. */
    public double[] pathsToEnd(ToDoubleFunction<Vertex> seconds) {
        double secondsPerByte = rates.meanSecondsPerByte();
        double[] paths = new double[vertices.size()];
        for (int index = vertices.size() - 1; index >= 0; index--) {
            // Its successors have all been seen, so paths[index] holds the longest path after it.
            Vertex vertex = vertices.get(index);
            paths[index] += seconds.applyAsDouble(vertex);
            for (Edge edge : vertex.edges()) {
                paths[edge.from()] =
                        Math.max(paths[edge.from()], edge.bytes() * secondsPerByte + paths[index]);
            }
        }
        return paths;
    }

    /**
     * A task's time in its fastest mode, averaged over the nodes that may run it; 0 if none may.
     */
    public double meanSeconds(Vertex vertex) {
        double least = Double.POSITIVE_INFINITY;
        for (Formation formation : vertex.formations()) {
            // The last rank is the choosiest.
            int rank = formation.width() - 1;
            double sum = 0;
            int count = 0;
            for (int node = 0; node < nodes().size(); node++) {
                if (refusal(vertex, formation, rank, node).isEmpty()) {
                    sum += seconds(vertex, formation, rank, node);
                    count++;
                }
            }
            least = count == 0 ? least : Math.min(least, sum / count);
        }
        return Double.isFinite(least) ? least : 0;
    }

    /**
     * When a node can have a task's shipped files and the inputs whose place is settled. Transfers
     * that are under way there go on.
     */
    public double suppliedAt(Vertex vertex, int mode, int node) {
        OpenJob.Queued queued = job(vertex).queued().get(vertex.id().task());
        if (queued != null && queued.nodes().contains(nodes().get(node).id())) {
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
        return Math.max(LEAST_SECONDS, seconds) + node.queueSeconds();
    }

    private double arrival(Supply supply, int node, double queuedSeconds) {
        double transfer = supply.holders().isEmpty() ? 0 : Double.POSITIVE_INFINITY;
        for (int holder : supply.holders()) {
            transfer = Math.min(transfer, rates.transferSeconds(supply.bytes(), holder, node));
        }
        return Math.max(supply.readyAt(), -queuedSeconds) + transfer;
    }

    private Underway remainder(Running started, OpenJob job, Task task) {
        double expected =
                started.members().stream()
                        .mapToDouble(
                                member ->
                                        seconds(
                                                started.task(),
                                                task,
                                                started.mode(),
                                                nodes().get(nodeNumber(member.node()))))
                        .max()
                        .orElseThrow();
        double left =
                started.remainingSeconds() != null
                        ? started.remainingSeconds()
                        : Underway.remainderOfGuess(expected, started.elapsedSeconds());
        return new Underway(
                started,
                job,
                new Placement(
                        started.task(),
                        started.mode(),
                        started.members(),
                        0,
                        started.isStopping() ? 0 : Math.max(LEAST_SECONDS, left)),
                started.elapsedSeconds() + left > expected * LATE_FACTOR);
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
                    List<Underway> attempts = underWay.get(maker);
                    if (waiting != null) {
                        edges.add(new Edge(waiting.index(), bytes));
                    } else if (attempts != null) {
                        Placement running = deciding(attempts);
                        supplies.add(
                                new Supply(
                                        running.finish(),
                                        List.of(nodeNumber(running.node())),
                                        bytes));
                    } else {
                        supplies.add(supply(requireNonNull(output, from), bytes));
                    }
                });
        Restriction restriction = job.restrictions().getOrDefault(task.id(), Restriction.NONE);
        Vertex vertex =
                new Vertex(
                        vertices.size(),
                        id,
                        task,
                        jobNumber,
                        List.copyOf(edges),
                        List.copyOf(supplies),
                        restriction,
                        Formation.of(task, restriction, nodes()),
                        edges.isEmpty() ? waitedSeconds(job, guessedBytes.keySet()) : null);
        vertices.add(vertex);
        verticesById.put(id, vertex);
    }

    /**
     * Of rivals the first to end makes the output. Replicas are taken to be as quick as each other.
     */
    private static Placement deciding(List<Underway> attempts) {
        return attempts.stream()
                .map(Underway::remainder)
                .min(Comparator.comparingDouble(Placement::finish))
                .orElseThrow();
    }

    private static @Nullable Double waitedSeconds(OpenJob job, Set<String> predecessors) {
        double waited = job.ageSeconds();
        for (String predecessor : predecessors) {
            Stored output = job.outputs().get(predecessor);
            if (output == null) {
                return null;
            }
            waited = Math.min(waited, output.ageSeconds());
        }
        return waited;
    }

    private Supply supply(Stored stored, long bytes) {
        List<Integer> holders =
                stored.holders().stream().map(this::nodeNumber).filter(node -> node >= 0).toList();
        return new Supply(-stored.ageSeconds(), holders, bytes);
    }
}
