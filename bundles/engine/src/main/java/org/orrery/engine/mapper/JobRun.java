package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.orrery.api.cluster.JobState;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Task;
import org.orrery.engine.mapper.TaskRun.Verdict;

/** The mapper's record of one job. */
final class JobRun {
    final String id;
    final Job definition;
    final Digest digest;

    /** The node that it was submitted to, which holds its definition and files. */
    final String origin;

    final long heapBytes;

    private final Map<String, TaskRun> tasks = new LinkedHashMap<>();
    private final Map<Verdict, Integer> tasksByVerdict = new EnumMap<>(Verdict.class);
    private final long acceptedAtNanos;
    private long endedAtNanos;
    private JobState state = JobState.WAITING;

    JobRun(String id, Job definition, Digest digest, String origin, long nowNanos) {
        this.id = id;
        this.definition = definition;
        this.digest = digest;
        this.origin = origin;
        this.heapBytes = Admission.heapBytes(definition);
        this.acceptedAtNanos = nowNanos;
        for (Task task : definition.tasks()) {
            TaskRun run =
                    new TaskRun(this, task, task.predecessors().stream().map(this::task).toList());
            run.predecessors.forEach(predecessor -> predecessor.successors.add(run));
            tasks.put(task.id(), run);
        }
        tasksByVerdict.put(Verdict.OPEN, tasks.size());
    }

    TaskRun task(String task) {
        return requireNonNull(tasks.get(task), task);
    }

    /** Each after its predecessors. */
    Collection<TaskRun> tasks() {
        return tasks.values();
    }

    int count(Verdict verdict) {
        return tasksByVerdict.getOrDefault(verdict, 0);
    }

    void recount(Verdict from, Verdict to) {
        tasksByVerdict.merge(from, -1, Integer::sum);
        tasksByVerdict.merge(to, 1, Integer::sum);
    }

    JobState state() {
        return state;
    }

    void begin() {
        state = JobState.RUNNING;
    }

    void end(JobState ending, long nowNanos) {
        state = ending;
        endedAtNanos = nowNanos;
    }

    /** From its acceptance to its end, or to now. */
    double seconds(long nowNanos) {
        return ((state.hasEnded() ? endedAtNanos : nowNanos) - acceptedAtNanos) / 1e9;
    }
}
