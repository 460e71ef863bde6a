package org.orrery.dashboard;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.model.Haul;
import org.orrery.protocol.model.Outcome;
import org.orrery.protocol.model.Seconds;

/**
 * A job on a time axis. All times count from its acceptance.
 *
 * @param seconds to its end, or to now
 * @param remarks what else a reader should know, in words
 * @param tasks each after those that it reads
 */
public record Chart(
        String name,
        Kind kind,
        JobState state,
        double seconds,
        @Nullable Double deadlineSeconds,
        List<String> remarks,
        List<Task> tasks,
        Account account) {

    /** A chart with the account that its tasks give. */
    public static Chart of(
            String name,
            Kind kind,
            JobState state,
            double seconds,
            @Nullable Double deadlineSeconds,
            List<String> remarks,
            List<Task> tasks) {
        return new Chart(
                name,
                kind,
                state,
                Seconds.toMillisecond(seconds),
                deadlineSeconds,
                remarks,
                tasks,
                kind == Kind.MISSION ? Account.ofNodes(tasks) : Account.of(tasks, seconds));
    }

    /** That of a job which has run or runs, for real or in virtual time. */
    public static Chart of(JobView job, Kind kind, List<String> remarks) {
        Map<String, Integer> places = new HashMap<>();
        List<Task> tasks = new ArrayList<>();
        for (TaskView task : job.tasks()) {
            tasks.add(
                    new Task(
                            task.id(),
                            task.state(),
                            task.reason(),
                            task.inputs().stream()
                                    .map(input -> requireNonNull(places.get(input)))
                                    .toList(),
                            task.planned(),
                            task.history().stream()
                                    .filter(
                                            attempt ->
                                                    attempt.outcome() != null
                                                            || task.state()
                                                                    != TaskView.State.WAITING)
                                    .map(attempt -> run(task, attempt))
                                    .toList()));
            places.put(task.id(), places.size());
        }
        return of(
                job.name(),
                kind,
                job.state(),
                job.seconds(),
                job.deadlineSeconds(),
                Stream.concat(Stream.ofNullable(job.reason()), remarks.stream()).toList(),
                tasks);
    }

    /** Goes through each attempt, once for each of its nodes. */
    static void forEachPart(List<Task> tasks, BiConsumer<String, Run> action) {
        tasks.forEach(
                task ->
                        task.runs()
                                .forEach(
                                        run ->
                                                run.nodes()
                                                        .forEach(
                                                                node -> action.accept(node, run))));
    }

    private static Run run(TaskView task, TaskView.AttemptView attempt) {
        return new Run(
                attempt.nodes(),
                attempt.startSeconds(),
                Seconds.toMillisecond(attempt.startSeconds() + attempt.seconds()),
                fate(task, attempt),
                attempt.hauls());
    }

    private static Fate fate(TaskView task, TaskView.AttemptView attempt) {
        Outcome outcome = attempt.outcome();
        if (outcome == null) {
            return Fate.RUNNING;
        }
        if (outcome.output() != null) {
            return task.agrees(attempt) ? Fate.COUNTED : Fate.UNUSED;
        }
        return switch (outcome.blame()) {
            case TASK -> Fate.FAILED;
            case NODE, DISK, DEVICE, ANNEX -> Fate.LOST;
            case NOBODY -> Fate.UNUSED;
        };
    }

    /** What the times are. */
    public enum Kind {
        RUN,
        PLAN,
        SIMULATION,
        /** The runs of a simulated mission, which form no one graph. */
        MISSION
    }

    /** What has become of an attempt. */
    public enum Fate {
        RUNNING,
        /** Its output is its task's. */
        COUNTED,
        FAILED,
        /** Its node, its disk, its device or its annex let it down. */
        LOST,
        /** It was stopped or outvoted, or another's output was taken. */
        UNUSED
    }

    /**
     * One task.
     *
     * @param inputs the places among the chart's tasks of those that it reads
     * @param runs oldest first
     */
    public record Task(
            String id,
            TaskView.State state,
            @Nullable String reason,
            List<Integer> inputs,
            TaskView.@Nullable Planned planned,
            List<Run> runs) {
        /** The last that counts, or else the last. */
        Optional<Run> decisive() {
            return runs.stream()
                    .reduce(
                            (earlier, later) ->
                                    earlier.fate() == Fate.COUNTED && later.fate() != Fate.COUNTED
                                            ? earlier
                                            : later);
        }
    }

    /** One attempt, on the nodes of its gang. */
    public record Run(
            List<String> nodes,
            double startSeconds,
            double finishSeconds,
            Fate fate,
            List<Haul> hauls) {}
}
