package org.orrery.simulator.world;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.orrery.api.model.Content;
import org.orrery.api.model.Device;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;

/** A task in a few words. */
final class Sketch {
    private final String id;
    private final Double seconds;
    private final List<Input> inputs = new ArrayList<>();
    private List<String> nodes = List.of();
    private List<String> needs = List.of();
    private List<String> files = List.of();
    private int slots = 1;
    private int retries;
    private Double timeout;
    private boolean keep;
    private int replicas = 1;
    private Map<String, Integer> devices = Map.of();
    private final List<int[]> counts = new ArrayList<>();
    private final List<Double> times = new ArrayList<>();

    private Sketch(String id, Double seconds) {
        this.id = id;
        this.seconds = seconds;
    }

    static Sketch task(String id, double seconds, String... predecessors) {
        return sketch(id, seconds, predecessors);
    }

    /** One whose job does not say how long it takes. */
    static Sketch unguessed(String id, String... predecessors) {
        return sketch(id, null, predecessors);
    }

    private static Sketch sketch(String id, Double seconds, String... predecessors) {
        Sketch sketch = new Sketch(id, seconds);
        for (String predecessor : predecessors) {
            sketch.inputs.add(new Input(predecessor, null, 0));
        }
        return sketch;
    }

    static Sketch[] tasks(int count, double seconds) {
        return IntStream.range(0, count)
                .mapToObj(i -> task("t" + i, seconds))
                .toArray(Sketch[]::new);
    }

    static Job job(Sketch... tasks) {
        return job(Priority.MEDIUM, tasks);
    }

    static Job job(Priority priority, Sketch... tasks) {
        return job("job", priority, null, tasks);
    }

    static Job job(String name, Priority priority, Double deadline, Sketch... sketches) {
        List<Task> tasks = Stream.of(sketches).map(Sketch::build).toList();
        Map<String, Content> bitstreams = new HashMap<>();
        tasks.stream()
                .flatMap(task -> task.modes().stream())
                .map(Mode::bitstream)
                .filter(Objects::nonNull)
                .forEach(
                        path ->
                                bitstreams.put(
                                        path, new Content(Digest.of(path.getBytes(UTF_8)), 1000)));
        return new Job(name, priority, deadline, Map.of(), tasks, bitstreams);
    }

    /** A node of one slot with an FPGA. */
    static Node board(String id, double loadSeconds) {
        return node(id, 1, 1)
                .with(List.of(new Device(Device.FPGA, "0", "0", null, loadSeconds, 0, null)));
    }

    static Node node(String id, double speed, int slots, String... labels) {
        return new Node(
                id,
                speed,
                new Resources(slots, Resources.UNLIMITED_MEMORY, Map.of()),
                Set.of(labels));
    }

    static Network nodes(int count) {
        return new Network(
                IntStream.rangeClosed(1, count).mapToObj(i -> node("n" + i, 1, 1)).toList(),
                List.of());
    }

    Sketch on(String... nodes) {
        this.nodes = List.of(nodes);
        return this;
    }

    Sketch needs(String label) {
        this.needs = List.of(label);
        return this;
    }

    Sketch file(String path) {
        this.files = List.of(path);
        return this;
    }

    Sketch slots(int slots) {
        this.slots = slots;
        return this;
    }

    /** Reads these too, and waits at most so long for the rest after the first. */
    Sketch waitsFor(double limit, String... predecessors) {
        Input.Patience patience = new Input.Patience(limit, inputs.size());
        for (String predecessor : predecessors) {
            inputs.add(new Input(predecessor, null, 0, patience));
        }
        return this;
    }

    Sketch readsPartOf(String predecessor, long bytes) {
        inputs.add(new Input(predecessor, "part", bytes));
        return this;
    }

    Sketch keep() {
        this.keep = true;
        return this;
    }

    Sketch retries(int retries) {
        this.retries = retries;
        return this;
    }

    Sketch timeout(double timeout) {
        this.timeout = timeout;
        return this;
    }

    /** Adds a mode. Its bitstream is named after the task's id, less any digits. */
    Sketch mode(int cpu, int fpga, double time) {
        counts.add(new int[] {cpu, fpga});
        times.add(time);
        return this;
    }

    Sketch replicas(int replicas) {
        this.replicas = replicas;
        return this;
    }

    Sketch device(String kind) {
        this.devices = Map.of(kind, 1);
        return this;
    }

    private Task build() {
        Resources demand = new Resources(slots, 0, devices);
        List<Mode> modes = new ArrayList<>();
        for (int[] count : counts) {
            String bitstream = count[1] > 0 ? id.replaceAll("\\d", "") + ".bin" : null;
            modes.add(
                    new Mode(
                            count[0] + "+" + count[1],
                            count[0] + count[1],
                            count[1],
                            bitstream,
                            List.of("true"),
                            Stream.concat(files.stream(), Stream.ofNullable(bitstream)).toList(),
                            needs,
                            demand,
                            times.get(modes.size()),
                            Map.of(),
                            0));
        }
        if (modes.isEmpty()) {
            modes.add(new Mode(1, List.of("true"), files, needs, demand, seconds, Map.of()));
        }
        return new Task(
                id, null, inputs, modes, nodes, Map.of(), retries, timeout, keep, replicas, null);
    }
}
