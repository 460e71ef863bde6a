package org.orrery.simulator;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Network;
import org.orrery.api.model.Task;
import org.orrery.api.plan.Scheduler;
import org.orrery.engine.mapper.Admission;
import org.orrery.engine.mapper.MapperSettings;
import org.orrery.formats.files.Weather;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.simulator.world.Programs;
import org.orrery.simulator.world.Setup;
import org.orrery.simulator.world.Trial;
import org.orrery.simulator.world.Tuning;
import org.orrery.simulator.world.VirtualCluster;

/**
 * What became of one job on a simulated network, where each task takes the time and each input has
 * the size that the job guesses.
 *
 * @param job as a user would see it at the end; null if no mapper was left that knew it
 * @param runs every attempt, in the order of their starts
 * @param events the faults, and what the cluster made of them. These times, like those of the runs,
 *     count from the submission
 */
public record Simulation(
        @Nullable JobView job, double makespan, List<Run> runs, List<Event> events) {
    private static final String ID = "job";

    /**
     * How long nothing may happen, with nothing still to come, before the job is taken to be stuck.
     */
    private static final Duration STANDSTILL = Duration.ofMinutes(5);

    /**
     * Reviews of the plan in the time that the job would take on all the nodes, at most. No guess
     * is wrong, so more would find nothing.
     */
    private static final int REVIEWS = 100;

    /**
     * Where nothing goes wrong there is nothing to detect, so a job that is many times this long is
     * given fewer reports.
     */
    private static final double WATCHED_SECONDS = 100;

    /** About how much of the heap a job takes here, which is what it takes of a mapper's. */
    public static long heapBytes(Job job) {
        return Admission.heapBytes(job);
    }

    /**
     * Runs a job, and gives up once it can get no further.
     *
     * @param estimators by name. They are asked only if a node has load, since the guesses are true
     *     otherwise
     */
    public static Simulation of(
            Job job,
            Network network,
            Weather weather,
            String schedulerName,
            Scheduler scheduler,
            Map<String, DurationEstimator> estimators,
            long seed) {
        Job sized = withSizedInputs(job);
        Map<String, Long> bytes = outputBytes(sized);
        Programs programs =
                (task, node, attempt) ->
                        Programs.Behaviour.guessed(task, node, bytes.getOrDefault(task.id(), 0L));
        double seconds = evenShareSeconds(job, network);
        int slowness =
                weather.equals(Weather.CALM) ? (int) Math.max(1, seconds / WATCHED_SECONDS) : 1;
        Duration standstill = STANDSTILL.multipliedBy(slowness);
        VirtualCluster cluster =
                new VirtualCluster(
                        new Setup(
                                        network,
                                        Map.of(schedulerName, scheduler),
                                        schedulerName,
                                        programs,
                                        seed)
                                .estimating(weather.loads().isEmpty() ? Map.of() : estimators)
                                // Transfers do not slow each other here, so there is no point in
                                // queueing them.
                                .with(
                                        new Tuning(
                                                settings(seconds, network),
                                                slowness,
                                                Integer.MAX_VALUE)));
        Climate.settle(cluster, weather, standstill);
        double origin = cluster.nowSeconds();
        cluster.submit(ID, sized);
        Climate.scheduleFaults(cluster, weather);
        double lastFault =
                weather.faults().stream()
                        .mapToDouble(
                                fault ->
                                        fault.atSeconds()
                                                + Objects.requireNonNullElse(
                                                        fault.forSeconds(), 0.0))
                        .max()
                        .orElse(0);
        boolean isMoving = true;
        while (!cluster.advanceUntil(() -> cluster.hasEnded(ID), standstill) && isMoving) {
            isMoving =
                    cluster.nowSeconds() - origin < lastFault + standstill.toSeconds()
                            || cluster.isBusy(standstill);
        }
        return conclude(
                cluster,
                origin,
                job.tasks().stream().collect(Collectors.toMap(Task::id, Task::modes)));
    }

    private static Simulation conclude(
            VirtualCluster cluster, double origin, Map<String, List<Mode>> modes) {
        JobView job;
        try {
            job = cluster.job(ID);
        } catch (Refusal unknown) {
            job = null;
        }
        Set<String> accepted =
                Stream.ofNullable(job)
                        .flatMap(view -> view.tasks().stream())
                        .flatMap(task -> task.history().stream().filter(task::agrees))
                        .map(TaskView.AttemptView::assignment)
                        .collect(Collectors.toSet());
        Map<String, List<String>> members = members(cluster);
        List<Run> runs =
                cluster.trials().stream()
                        .map(
                                trial ->
                                        new Run(
                                                trial.task().task(),
                                                trial.node(),
                                                requireNonNull(members.get(trial.assignment())),
                                                requireNonNull(modes.get(trial.task().task()))
                                                        .get(trial.mode())
                                                        .name(),
                                                trial.start() - origin,
                                                Math.min(trial.finish(), cluster.nowSeconds())
                                                        - origin,
                                                accepted.contains(trial.assignment())))
                        .toList();

        return new Simulation(
                job,
                runs.stream().filter(Run::accepted).mapToDouble(Run::finish).max().orElse(0),
                runs,
                Climate.events(cluster, origin));
    }

    /** The nodes on which each assignment has started, in rank order. */
    static Map<String, List<String>> members(VirtualCluster cluster) {
        return cluster.trials().stream()
                .sorted(Comparator.comparingInt(Trial::rank))
                .collect(
                        Collectors.groupingBy(
                                Trial::assignment,
                                Collectors.mapping(Trial::node, Collectors.toUnmodifiableList())));
    }

    /** About how long the job would take if every node were always busy. */
    private static double evenShareSeconds(Job job, Network network) {
        return job.tasks().stream()
                        .mapToDouble(
                                task ->
                                        task.modes().stream()
                                                .mapToDouble(
                                                        mode ->
                                                                mode.guessedSeconds(
                                                                        network.nodes().get(0)))
                                                .min()
                                                .orElseThrow())
                        .sum()
                / network.nodes().size();
    }

    private static MapperSettings settings(double seconds, Network network) {
        MapperSettings standard = MapperSettings.STANDARD;
        Duration period =
                Collections.max(
                        List.of(
                                standard.reviewPeriod(),
                                Duration.ofSeconds((long) (seconds / REVIEWS))));
        return Tuning.mapperOn(network, period);
    }

    /**
     * Readers that guess different sizes for one output are taken to read different parts of it.
     */
    private static Job withSizedInputs(Job job) {
        Map<String, Long> bytes = outputBytes(job);
        UnaryOperator<Input> sized =
                input ->
                        input.file() != null
                                        || input.bytes() == requireNonNull(bytes.get(input.from()))
                                ? input
                                : new Input(
                                        input.from(),
                                        input.bytes() + " bytes",
                                        input.bytes(),
                                        input.patience());
        List<Task> tasks =
                job.tasks().stream()
                        .map(
                                task ->
                                        task.with(
                                                task.inputs().stream().map(sized).toList(),
                                                task.modes()))
                        .toList();
        return job.withTasks(tasks);
    }

    private static Map<String, Long> outputBytes(Job job) {
        return job.tasks().stream()
                .flatMap(task -> task.inputs().stream())
                .collect(Collectors.toMap(Input::from, Input::bytes, Math::max));
    }

    /** A fault, or something that the cluster made of one. */
    public record Event(double seconds, String text) {}

    /**
     * One attempt, or one member's part in it.
     *
     * @param nodes those of all the members, in rank order
     * @param mode null if the task states none
     * @param accepted whether the job's results descend from it
     */
    public record Run(
            String task,
            String node,
            List<String> nodes,
            @Nullable String mode,
            double start,
            double finish,
            boolean accepted) {}
}
