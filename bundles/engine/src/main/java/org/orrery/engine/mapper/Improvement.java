package org.orrery.engine.mapper;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;

/** The test of Tactical Jupiter's Figure 5: whether a proposal is worth the upheaval. */
final class Improvement {
    /** The least gain that counts, as a share of what there is to gain. */
    private static final double LEAST_SHARE = 0.1;

    /** The least gain that counts at all. Smaller ones are within the noise of any estimate. */
    private static final double LEAST_SECONDS = 0.25;

    private Improvement() {}

    /** Whether {@code proposal} beats {@code current}, re-estimated under the same conditions. */
    static boolean isClear(Plan current, Plan proposal) {
        Set<TaskId> covered =
                current.placements().stream().map(Placement::task).collect(Collectors.toSet());
        if (proposal.placements().stream().anyMatch(each -> !covered.contains(each.task()))) {
            return true;
        }
        if (proposal.placements().size() < covered.size()) {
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

    private static boolean isClear(double now, double then) {
        return now - then >= Math.max(LEAST_SECONDS, LEAST_SHARE * now);
    }

    private static double sumOfJobEnds(Plan plan) {
        Map<String, Double> ends = new TreeMap<>();
        plan.placements().forEach(each -> ends.merge(each.task().job(), each.finish(), Math::max));
        return ends.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    private static double sumOfTaskEnds(Plan plan) {
        return plan.placements().stream().mapToDouble(Placement::finish).sum();
    }
}
