package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.orrery.api.model.Digest;
import org.orrery.protocol.history.Attempt;

/**
 * Weighs the outputs of tasks that have had several, as after a partition. An output is worth the
 * work that descends from it, so choosing the worthiest at each task keeps about as much as one
 * lineage can.
 */
final class Lineages {
    /** What an attempt that still runs counts for, where one that has succeeded counts for 1. */
    private static final double RUNNING = 0.5;

    private final Stock stock;
    private final Set<Output> ruledOut;
    private final Map<Output, Double> worth = new HashMap<>();

    /**
     * Weighs a job's outputs.
     *
     * @param ruledOut those that are not to be chosen, whatever descends from them
     */
    Lineages(JobRun job, Stock stock, Set<Output> ruledOut) {
        this.stock = stock;
        this.ruledOut = ruledOut;
        if (job.tasks().stream().anyMatch(task -> task.attempts.size() > 1)) {
            weigh(job.tasks());
        }
    }

    /** The best of a task's successes that {@code fits}. Between equals, the accepted one stays. */
    Optional<Attempt> choose(TaskRun task, Predicate<Attempt> fits) {
        return task.attempts.stream()
                .filter(
                        attempt ->
                                attempt.output() != null
                                        && !ruledOut.contains(Output.of(task, attempt))
                                        && fits.test(attempt))
                .max(
                        Comparator.comparingDouble((Attempt attempt) -> value(task, attempt))
                                .thenComparing(attempt -> attempt.equals(task.accepted)));
    }

    private void weigh(List<TaskRun> tasks) {
        Set<Output> possible = new HashSet<>();
        List<List<Attempt>> sound = new ArrayList<>();
        for (TaskRun task : tasks) {
            List<Attempt> attempts =
                    task.attempts.stream()
                            .filter(
                                    attempt ->
                                            counts(task, attempt)
                                                    && readOnly(possible, task, attempt))
                            .toList();
            attempts.stream()
                    .filter(attempt -> attempt.output() != null)
                    .forEach(attempt -> possible.add(Output.of(task, attempt)));
            sound.add(attempts);
        }
        for (int index = tasks.size() - 1; index >= 0; index--) {
            TaskRun task = tasks.get(index);
            Map<Output, Double> best = new LinkedHashMap<>();
            for (Attempt attempt : sound.get(index)) {
                // Shared out among the inputs, so that work below a diamond is counted once.
                double share = value(task, attempt) / task.predecessors.size();
                inputs(task, attempt).forEach(input -> best.merge(input, share, Math::max));
            }
            best.forEach((input, share) -> worth.merge(input, share, Double::sum));
        }
    }

    private boolean counts(TaskRun task, Attempt attempt) {
        return attempt.outcome() == null
                ? task.lease(attempt.assignment()).isPresent()
                : attempt.output() != null && !ruledOut.contains(Output.of(task, attempt));
    }

    /** An output that is gone is worth nothing unless something that is not descends from it. */
    private double value(TaskRun task, Attempt attempt) {
        if (attempt.outcome() == null) {
            return RUNNING;
        }
        double below = worth.getOrDefault(Output.of(task, attempt), 0.0);
        return below > 0 || stock.isHeld(task.outputOf(attempt)) ? 1 + below : 0;
    }

    private static boolean readOnly(Set<Output> possible, TaskRun task, Attempt attempt) {
        return inputs(task, attempt).allMatch(possible::contains);
    }

    private static Stream<Output> inputs(TaskRun task, Attempt attempt) {
        return IntStream.range(0, task.predecessors.size())
                .mapToObj(
                        input ->
                                new Output(task.predecessors.get(input), attempt.read().get(input)))
                .filter(input -> !input.digest().equals(Digest.NONE));
    }

    /** An output of a task. Attempts that made the same bytes are as good as each other. */
    record Output(TaskRun task, Digest digest) {
        static Output of(TaskRun task, Attempt success) {
            return new Output(task, requireNonNull(success.output()).digest());
        }
    }
}
