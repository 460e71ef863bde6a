package org.orrery.engine.mapper;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.orrery.api.model.Priority;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.OpenJob;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Snapshot;
import org.orrery.planning.Problem;

/** The test of Tactical Jupiter's Figure 5: whether a proposal is worth the upheaval. */
final class Improvement {
    /** The least gain that counts, as a share of what there is to gain. */
    private static final double LEAST_SHARE = 0.1;

    /** The same for the outcome of a search, which comes too seldom to cause upheaval. */
    private static final double LEAST_REFINED_SHARE = 0.01;

    /** The least gain that counts at all. Smaller ones are within the noise of any estimate. */
    private static final double LEAST_SECONDS = 0.25;

    private Improvement() {}

    /** Whether {@code proposal} beats {@code current}, re-estimated under the same conditions. */
    static boolean isClear(Snapshot snapshot, Plan current, Plan proposal) {
        Set<TaskId> covered = tasksOf(current);
        if (proposal.placements().stream().anyMatch(each -> !covered.contains(each.task()))) {
            return true;
        }
        if (proposal.placements().size() < covered.size()
                || compareOverdue(snapshot, proposal, current) > 0) {
            return false;
        }
        double jobsNow = sumOfJobEnds(current);
        double jobsThen = sumOfJobEnds(proposal);
        // When one long task decides a job's end either way, it still pays to move those queued
        // behind it to idle nodes: their guesses may be too short as well.
        return isClear(jobsNow, jobsThen)
                || (jobsThen <= jobsNow
                        && isClear(sumOfTaskEnds(current), sumOfTaskEnds(proposal)));
    }

    /**
     * Whether what a search has found beats {@code current}, with both re-estimated under the same
     * conditions.
     */
    static boolean isWorthHaving(Snapshot snapshot, Plan current, Plan refined) {
        if (!tasksOf(refined).containsAll(tasksOf(current))) {
            return false;
        }
        int overdue = compareOverdue(snapshot, refined, current);
        double now = sumOfJobEnds(current);
        return overdue != 0
                ? overdue < 0
                : now - sumOfJobEnds(refined) >= Math.max(LEAST_SECONDS, LEAST_REFINED_SHARE * now);
    }

    /**
     * Whether a task that the plan in force moves had started before its node heard of that. Such a
     * plan is not worth keeping for the sake of calm.
     */
    static boolean isOvertaken(Snapshot snapshot, Problem posed, Plan inForce) {
        Map<TaskId, String> started = new HashMap<>();
        for (Snapshot.Running run : snapshot.running()) {
            if (posed.vertex(run.task()) == null) {
                started.put(run.task(), run.members().get(0).node());
            }
        }
        return inForce.placements().stream()
                .anyMatch(
                        each ->
                                started.containsKey(each.task())
                                        && !each.nodes().contains(started.get(each.task())));
    }

    /**
     * Below 0 if {@code one} misses deadlines by less, at the highest priority where they differ.
     */
    private static int compareOverdue(Snapshot snapshot, Plan one, Plan other) {
        Map<String, Double> ends = jobEnds(one);
        Map<String, Double> otherEnds = jobEnds(other);
        Map<Priority, Double> excess = new TreeMap<>(Comparator.reverseOrder());
        for (OpenJob job : snapshot.jobs()) {
            double left = job.secondsLeft();
            if (Double.isFinite(left)) {
                excess.merge(
                        job.definition().priority(),
                        Math.max(left, ends.getOrDefault(job.id(), 0.0))
                                - Math.max(left, otherEnds.getOrDefault(job.id(), 0.0)),
                        Double::sum);
            }
        }
        return excess.values().stream()
                .filter(seconds -> Math.abs(seconds) >= LEAST_SECONDS)
                .findFirst()
                .map(seconds -> Double.compare(seconds, 0))
                .orElse(0);
    }

    private static Set<TaskId> tasksOf(Plan plan) {
        return plan.placements().stream().map(Placement::task).collect(Collectors.toSet());
    }

    private static boolean isClear(double now, double then) {
        return now - then >= Math.max(LEAST_SECONDS, LEAST_SHARE * now);
    }

    private static Map<String, Double> jobEnds(Plan plan) {
        Map<String, Double> ends = new TreeMap<>();
        plan.placements().forEach(each -> ends.merge(each.task().job(), each.finish(), Math::max));
        return ends;
    }

    private static double sumOfJobEnds(Plan plan) {
        return jobEnds(plan).values().stream().mapToDouble(Double::doubleValue).sum();
    }

    private static double sumOfTaskEnds(Plan plan) {
        return plan.placements().stream().mapToDouble(Placement::finish).sum();
    }
}
