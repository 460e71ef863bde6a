package org.orrery.planning.estimate;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.estimate.Prospect;
import org.orrery.api.model.Content;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.OpenJob;
import org.orrery.api.plan.Snapshot;

/** Puts every unfinished task of a snapshot, on every node, to an estimator. */
public final class Durations {
    private final Snapshot snapshot;
    private final Recall recall;
    private final List<Site> sites;
    private final String name;
    private final DurationEstimator estimator;
    private final Map<Snapshot.Run, Estimate> runs = new HashMap<>();
    private final Map<TaskId, Long> outputBytes = new HashMap<>();

    private Durations(
            Snapshot snapshot, Evidence evidence, String name, DurationEstimator estimator) {
        this.snapshot = snapshot;
        this.recall = new Recall(evidence.profiles());
        this.sites =
                snapshot.network().nodes().stream()
                        .map(node -> Site.of(node, evidence.vitals().get(node.id())))
                        .toList();
        this.name = name;
        this.estimator = estimator;
    }

    /** The answers of one estimator, less those that make no sense. */
    public static Snapshot.Estimates estimate(
            Snapshot snapshot, Evidence evidence, String name, DurationEstimator estimator) {
        Durations durations = new Durations(snapshot, evidence, name, estimator);
        double breadth = snapshot.jobs().stream().mapToDouble(Durations::breadth).sum();
        snapshot.jobs().forEach(job -> durations.estimate(job, breadth));
        return new Snapshot.Estimates(durations.runs, durations.outputBytes);
    }

    /** The answers of one estimator, and of another where the first has none. */
    public static Snapshot.Estimates merge(Snapshot.Estimates first, Snapshot.Estimates second) {
        if (first.runs().isEmpty()) {
            return second;
        }
        Map<Snapshot.Run, Estimate> runs = new HashMap<>(second.runs());
        runs.putAll(first.runs());
        return new Snapshot.Estimates(runs, first.outputBytes());
    }

    /** What a task reads in all, given the sizes of those outputs that are known or foreseen. */
    public static long inputBytes(
            Job job, Task task, int mode, Function<String, @Nullable Long> outputBytes) {
        long bytes = 0;
        for (String path : task.modes().get(mode).files()) {
            Content file = job.files().get(path);
            bytes += file == null ? 0 : file.bytes();
        }
        for (Input input : task.inputs()) {
            Long whole = outputBytes.apply(input.from());
            bytes += whole == null ? input.bytes() : whole;
        }
        return bytes;
    }

    private void estimate(OpenJob job, double breadth) {
        Kinds kinds = new Kinds(job.definition());
        for (Task task : job.definition().tasks()) {
            if (job.outputs().containsKey(task.id())) {
                continue;
            }
            TaskId id = new TaskId(job.id(), task.id());
            for (int mode = 0; mode < task.modes().size(); mode++) {
                Mode way = task.modes().get(mode);
                long bytes =
                        inputBytes(job.definition(), task, mode, maker -> outputOf(job, maker));
                Recall.Memory memory = recall.of(kinds, task, mode);
                memory.outputBytes(bytes).ifPresent(size -> outputBytes.putIfAbsent(id, size));
                for (Site site : sites) {
                    Recall.Expectation expected = memory.on(site, way, bytes);
                    Prospect prospect =
                            new Prospect(
                                    job.definition(),
                                    task,
                                    way,
                                    site.node(),
                                    expected.alone(),
                                    memory.profiles(),
                                    site.cores(),
                                    site.load(),
                                    companions(site, way, breadth));
                    double seconds = estimator.seconds(prospect).orElse(Double.NaN);
                    if (Double.isFinite(seconds) && seconds > 0) {
                        runs.put(
                                new Snapshot.Run(id, mode, site.node().id()),
                                new Estimate(
                                        seconds,
                                        expected.alone().seconds(),
                                        expected.basis(),
                                        name));
                    }
                }
            }
        }
    }

    private @Nullable Long outputOf(OpenJob job, String maker) {
        OpenJob.Stored stored = job.outputs().get(maker);
        return stored != null
                ? Long.valueOf(stored.content().bytes())
                : outputBytes.get(new TaskId(job.id(), maker));
    }

    /** The node's other slots are taken as far as there is work for them. */
    private double companions(Site site, Mode mode, double breadth) {
        double room =
                Math.floor(
                        (double) site.node().capacity().slots()
                                / Math.max(1, mode.demand().slots()));
        return Math.max(0, Math.min(room, breadth / snapshot.network().nodes().size()) - 1);
    }

    /** How many of a job's unfinished tasks can run side by side, on average. */
    private static double breadth(OpenJob job) {
        Map<String, Integer> depths = new HashMap<>();
        int deepest = 1;
        for (Task task : job.definition().tasks()) {
            if (!job.outputs().containsKey(task.id())) {
                int depth =
                        1
                                + task.inputs().stream()
                                        .mapToInt(input -> depths.getOrDefault(input.from(), 0))
                                        .max()
                                        .orElse(0);
                depths.put(task.id(), depth);
                deepest = Math.max(deepest, depth);
            }
        }
        return (double) depths.size() / deepest;
    }
}
