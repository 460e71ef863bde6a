package org.orrery.engine.estimate;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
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
    private final double breadth;
    private final String name;
    private final DurationEstimator estimator;
    private final Map<Snapshot.Way, Map<String, Estimate>> times = new HashMap<>();

    /** Most tasks of a large job get the same answers, which are then held once. */
    private final Map<Map<String, Estimate>, Map<String, Estimate>> distinct = new HashMap<>();

    private final Map<TaskId, Long> outputBytes = new HashMap<>();

    private Durations(
            Snapshot snapshot, Evidence evidence, String name, DurationEstimator estimator) {
        this.snapshot = snapshot;
        this.recall = new Recall(evidence.profiles());
        this.sites =
                snapshot.network().nodes().stream()
                        .map(node -> Site.of(node, evidence.vitals().get(node.id())))
                        .toList();
        this.breadth = snapshot.jobs().stream().mapToDouble(job -> breadth(unfinished(job))).sum();
        this.name = name;
        this.estimator = estimator;
    }

    /** The answers of one estimator, less those that make no sense. */
    public static Snapshot.Estimates estimate(
            Snapshot snapshot, Evidence evidence, String name, DurationEstimator estimator) {
        Durations durations = new Durations(snapshot, evidence, name, estimator);
        snapshot.jobs().forEach(durations::estimate);
        return new Snapshot.Estimates(durations.times, durations.outputBytes);
    }

    /** The answers of one estimator, and of another where the first has none. */
    public static Snapshot.Estimates merge(Snapshot.Estimates first, Snapshot.Estimates second) {
        if (first.times().isEmpty()) {
            return second;
        }
        Map<Snapshot.Way, Map<String, Estimate>> times = new HashMap<>(first.times());
        second.times().forEach((way, lesser) -> times.merge(way, lesser, Durations::fillGaps));
        return new Snapshot.Estimates(times, first.outputBytes());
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

    private static Map<String, Estimate> fillGaps(
            Map<String, Estimate> answers, Map<String, Estimate> lesser) {
        if (answers.keySet().containsAll(lesser.keySet())) {
            return answers;
        }
        Map<String, Estimate> both = new HashMap<>(lesser);
        both.putAll(answers);
        return Map.copyOf(both);
    }

    private void estimate(OpenJob job) {
        Kinds kinds = new Kinds(job.definition());
        for (Task task : unfinished(job)) {
            TaskId id = new TaskId(job.id(), task.id());
            for (int mode = 0; mode < task.modes().size(); mode++) {
                long bytes =
                        inputBytes(job.definition(), task, mode, maker -> outputOf(job, maker));
                Recall.Memory memory = recall.of(kinds, task, mode);
                memory.outputBytes(bytes).ifPresent(size -> outputBytes.putIfAbsent(id, size));
                Map<String, Estimate> answers =
                        ask(job.definition(), task, task.modes().get(mode), memory, bytes);
                if (!answers.isEmpty()) {
                    times.put(
                            new Snapshot.Way(id, mode),
                            distinct.computeIfAbsent(answers, same -> same));
                }
            }
        }
    }

    private Map<String, Estimate> ask(
            Job job, Task task, Mode mode, Recall.Memory memory, long inputBytes) {
        Map<String, Estimate> answers = new HashMap<>();
        for (Site site : sites) {
            Recall.Expectation expected = memory.on(site, mode, inputBytes);
            Prospect prospect =
                    new Prospect(
                            job,
                            task,
                            mode,
                            site.node(),
                            expected.alone(),
                            memory.profiles(),
                            site.cores(),
                            site.load(),
                            companions(site, mode));
            double seconds = estimator.seconds(prospect).orElse(Double.NaN);
            if (Double.isFinite(seconds) && seconds > 0) {
                answers.put(
                        site.node().id(),
                        new Estimate(seconds, expected.alone().seconds(), expected.basis(), name));
            }
        }
        return Map.copyOf(answers);
    }

    private @Nullable Long outputOf(OpenJob job, String maker) {
        OpenJob.Stored stored = job.outputs().get(maker);
        return stored != null
                ? Long.valueOf(stored.content().bytes())
                : outputBytes.get(new TaskId(job.id(), maker));
    }

    /** The node's other slots are taken as far as there is work for them. */
    private double companions(Site site, Mode mode) {
        double room =
                Math.floor(
                        (double) site.node().capacity().slots()
                                / Math.max(1, mode.demand().slots()));
        return Math.max(0, Math.min(room, breadth / snapshot.network().nodes().size()) - 1);
    }

    /** Those that wait or run, each after its predecessors. */
    private List<Task> unfinished(OpenJob job) {
        Set<String> running =
                snapshot.running().stream()
                        .map(Snapshot.Running::task)
                        .filter(task -> task.job().equals(job.id()))
                        .map(TaskId::task)
                        .collect(Collectors.toSet());
        return job.definition().tasks().stream()
                .filter(task -> job.waiting().contains(task.id()) || running.contains(task.id()))
                .toList();
    }

    /** How many of a job's unfinished tasks can run side by side, on average. */
    private static double breadth(List<Task> unfinished) {
        Map<String, Integer> depths = new HashMap<>();
        int deepest = 1;
        for (Task task : unfinished) {
            int depth =
                    1
                            + task.inputs().stream()
                                    .mapToInt(input -> depths.getOrDefault(input.from(), 0))
                                    .max()
                                    .orElse(0);
            depths.put(task.id(), depth);
            deepest = Math.max(deepest, depth);
        }
        return (double) depths.size() / deepest;
    }
}
