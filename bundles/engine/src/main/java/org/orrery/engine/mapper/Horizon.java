package org.orrery.engine.mapper;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.orrery.api.model.Task;

/**
 * The waiting tasks of a job that are put to the scheduler. Of a vast job that is only the first,
 * so that a plan's cost does not grow with it. Tasks that want different things of their nodes each
 * get a share, or those that are stuck would hide those that could run.
 *
 * @param lasts how many tasks may end before a node could run out of planned ones for want of a new
 *     horizon
 */
record Horizon(List<TaskRun> tasks, int lasts) {
    static final int MOST_TASKS = 10_000;

    private static final int LEAST_SHARE = 2 * Window.LENGTH;

    static Horizon of(JobRun job) {
        List<TaskRun> waiting = job.tasks().stream().filter(TaskRun::isWaiting).toList();
        if (waiting.size() <= MOST_TASKS) {
            return new Horizon(waiting, Integer.MAX_VALUE);
        }
        long wants = waiting.stream().map(task -> wantsOf(task.task)).distinct().count();
        int share = Math.max(LEAST_SHARE, (int) (MOST_TASKS / wants));
        Map<List<Object>, Integer> counts = new HashMap<>();
        BitSet taken = new BitSet();
        List<TaskRun> tasks = new ArrayList<>();
        for (TaskRun task : waiting) {
            if (task.predecessors.stream()
                            .allMatch(each -> taken.get(each.index) || !each.isWaiting())
                    && counts.merge(wantsOf(task.task), 1, Integer::sum) <= share) {
                taken.set(task.index);
                tasks.add(task);
            }
        }
        return new Horizon(tasks, share / 2);
    }

    private static List<Object> wantsOf(Task task) {
        return List.of(task.nodes(), task.modes().get(0).needs(), task.modes().get(0).demand());
    }
}
