package org.orrery.engine.mapper;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Snapshot;
import org.orrery.engine.estimate.Remainder;

/**
 * Holds back the first tasks of a long job while a search runs. Much of what a search gains lies in
 * where those go, and its time is a small share of the job's. That is only so of a job whose times
 * are known, and that has the cluster to itself.
 */
final class HeadStart {
    /** It ends when the search does, and at the latest this long after its budget. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private static final Duration LONGEST = Duration.ofSeconds(3);

    private final Changes changes;
    private @Nullable Long untilNanos;
    private boolean wantsSearch;

    HeadStart(Changes changes) {
        this.changes = changes;
    }

    /** A plan has been adopted, for which a search would get {@code budget}. */
    void consider(List<JobRun> jobs, Snapshot snapshot, Duration budget, long nowNanos) {
        if (untilNanos == null
                && !budget.isZero()
                && jobs.size() == 1
                && isWorthIt(jobs.get(0), snapshot)) {
            untilNanos = nowNanos + Math.min(budget.plus(PATIENCE).toNanos(), LONGEST.toNanos());
            wantsSearch = true;
        }
    }

    boolean isGiven() {
        return untilNanos != null;
    }

    boolean wantsSearch() {
        return wantsSearch;
    }

    void searchBegins() {
        wantsSearch = false;
    }

    /** Another job must not wait for this one's search. */
    void age(int jobs, long nowNanos) {
        if (untilNanos != null && (jobs != 1 || nowNanos - untilNanos >= 0)) {
            end();
        }
    }

    void end() {
        if (untilNanos != null) {
            changes.outdateMap();
        }
        untilNanos = null;
        wantsSearch = false;
    }

    /** A mission's run is one of a stream, and may have a deadline. */
    private static boolean isWorthIt(JobRun job, Snapshot snapshot) {
        return job.record.run() == null
                && job.tasks().stream()
                        .allMatch(
                                task ->
                                        task.forethought == null
                                                && task.attempts.isEmpty()
                                                && isKnown(task, snapshot));
    }

    private static boolean isKnown(TaskRun task, Snapshot snapshot) {
        return snapshot.network().nodes().stream()
                .anyMatch(
                        node ->
                                task.task.modes().get(0).isGuessedFor(node)
                                        || isLearnt(task.id, node.id(), snapshot));
    }

    private static boolean isLearnt(TaskId task, String node, Snapshot snapshot) {
        Estimate estimate = snapshot.estimates().find(task, 0, node);
        return estimate != null && Remainder.isFirm(estimate);
    }
}
