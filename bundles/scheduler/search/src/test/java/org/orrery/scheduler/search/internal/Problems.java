package org.orrery.scheduler.search.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Member;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.OpenJob;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Snapshot;
import org.orrery.kit.Samples;

/** Small problems, most of which fit into lanes. */
final class Problems {
    private Problems() {}

    static Network equalNodes(int count, int slots) {
        return new Network(
                IntStream.rangeClosed(1, count)
                        .mapToObj(
                                number ->
                                        new Node(
                                                "n" + number,
                                                1,
                                                new Resources(slots, 100, Map.of()),
                                                Set.of()))
                        .toList(),
                List.of());
    }

    static Task task(String id, double seconds, int slots, Input... inputs) {
        return Samples.task(id, List.of(), List.of())
                .with(List.of(inputs), List.of(mode(seconds, slots)));
    }

    private static Mode mode(double seconds, int slots) {
        return new Mode(
                1,
                List.of(),
                List.of(),
                List.of(),
                new Resources(slots, 0, Map.of()),
                seconds,
                Map.of());
    }

    static Job job(Priority priority, Double deadlineSeconds, Task... tasks) {
        return new Job("job", priority, deadlineSeconds, Map.of(), List.of(tasks), Map.of());
    }

    /** Some of its tasks take no time, some have two modes, and some may run only on n2. */
    static Job oneSlotTasks(Random random, int count) {
        List<Task> tasks = new ArrayList<>(List.of(task("t0", 5, 1)));
        while (tasks.size() < count) {
            List<Input> inputs =
                    tasks.stream()
                            .filter(earlier -> random.nextInt(5) == 0)
                            .map(earlier -> new Input(earlier.id(), null, random.nextInt(200)))
                            .toList();
            int oddity = random.nextInt(8);
            Mode mode = mode(oddity == 0 ? 0 : 10 * random.nextDouble(), 1);
            tasks.add(
                    Samples.task(
                                    "t" + tasks.size(),
                                    inputs,
                                    oddity == 1 ? List.of("n2") : List.of())
                            .with(inputs, oddity == 2 ? List.of(mode, mode(3, 1)) : List.of(mode)));
        }
        return Samples.job(tasks);
    }

    /** The jobs are j0, j1 and so on. */
    static Snapshot snapshot(Network network, Job... jobs) {
        return snapshot(network, List.of(), jobs);
    }

    /** With t0 of the first job running on n1. */
    static Snapshot begun(Network network, Job... jobs) {
        return snapshot(
                network,
                List.of(
                        new Snapshot.Running(
                                "a",
                                new TaskId("j0", "t0"),
                                0,
                                List.of(new Member("n1", Resources.ONE_SLOT)),
                                1,
                                4.0,
                                1,
                                false)),
                jobs);
    }

    private static Snapshot snapshot(Network network, List<Snapshot.Running> running, Job... jobs) {
        List<OpenJob> open = new ArrayList<>();
        for (Job job : jobs) {
            Set<String> waiting =
                    job.tasks().stream()
                            .skip(open.isEmpty() ? running.size() : 0)
                            .map(Task::id)
                            .collect(Collectors.toSet());
            open.add(
                    new OpenJob(
                            "j" + open.size(),
                            job,
                            0,
                            null,
                            waiting,
                            Map.of(),
                            Map.of(),
                            Map.of(),
                            Map.of(),
                            Map.of()));
        }
        return new Snapshot(
                network,
                Double.POSITIVE_INFINITY,
                open,
                running,
                Plan.EMPTY,
                Snapshot.Estimates.NONE,
                0);
    }
}
