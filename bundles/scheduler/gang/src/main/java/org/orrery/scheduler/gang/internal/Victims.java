package org.orrery.scheduler.gang.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.ToDoubleFunction;
import org.orrery.api.model.TaskId;
import org.orrery.planning.Schedule;
import org.orrery.planning.Underway;

/** Finds the cheapest set of running tasks whose going makes enough room, by branch and bound. */
final class Victims {
    /**
     * Trials after which the best set so far stands. The first that is found already spares the
     * dearest.
     */
    private static final int MAX_TRIALS = 2_000;

    private final Schedule schedule;
    private final BooleanSupplier isEnough;
    private final Map<TaskId, Double> costs = new HashMap<>();
    private final List<TaskId> dearestFirst;
    private final List<TaskId> chosen = new ArrayList<>();
    private List<TaskId> best;
    private double leastCost = Double.POSITIVE_INFINITY;
    private int trials;

    /** It must be enough when all the candidates are gone. */
    Victims(
            Schedule schedule,
            List<TaskId> candidates,
            ToDoubleFunction<Underway> cost,
            BooleanSupplier isEnough) {
        this.schedule = schedule;
        this.isEnough = isEnough;
        candidates.forEach(
                task ->
                        costs.put(
                                task,
                                schedule.problem().underWay(task).stream()
                                        .mapToDouble(cost)
                                        .sum()));
        this.dearestFirst =
                candidates.stream()
                        .sorted(Comparator.comparingDouble(this::costOf).reversed())
                        .toList();
        this.best = dearestFirst;
    }

    /** The work that preempting an attempt wastes, in seconds of one slot. */
    static double waste(Underway attempt) {
        return attempt.run().unsavedSeconds()
                * attempt.run().members().stream()
                        .mapToInt(member -> member.resources().slots())
                        .sum();
    }

    /** Leaves the schedule as it was. */
    List<TaskId> cheapest() {
        dearestFirst.forEach(task -> schedule.setDisplaced(task, true));
        decide(0, 0);
        dearestFirst.forEach(task -> schedule.setDisplaced(task, false));
        return best;
    }

    /** The candidates from {@code next} on are off the timelines, before and after. */
    private void decide(int next, double cost) {
        if (cost >= leastCost || (trials > MAX_TRIALS && Double.isFinite(leastCost))) {
            return;
        }
        if (next == dearestFirst.size()) {
            best = List.copyOf(chosen);
            leastCost = cost;
            return;
        }
        TaskId task = dearestFirst.get(next);
        trials++;
        schedule.setDisplaced(task, false);
        if (isEnough.getAsBoolean()) {
            decide(next + 1, cost);
        }
        schedule.setDisplaced(task, true);
        chosen.add(task);
        decide(next + 1, cost + costOf(task));
        chosen.remove(chosen.size() - 1);
    }

    private double costOf(TaskId task) {
        return requireNonNull(costs.get(task));
    }
}
