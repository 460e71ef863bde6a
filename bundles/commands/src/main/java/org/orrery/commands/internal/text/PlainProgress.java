package org.orrery.commands.internal.text;

import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.base.Text;
import org.orrery.protocol.cluster.Glance;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;

/**
 * Progress for a log: a line when a task changes state, and the reasons when a job stands still. Of
 * a large job it gives only counts and failures.
 */
final class PlainProgress implements Progress {
    private static final double STANDSTILL_SECONDS = 3;
    private static final int MOST_REASONS = 5;

    private final PrintStream err;
    private final Map<String, String> lastLines = new HashMap<>();
    private double movedAtSeconds;
    private Map<TaskView.State, Integer> lastCounts = Map.of();
    private @Nullable String lastReason;

    PlainProgress(PrintStream err) {
        this.err = err;
    }

    @Override
    public void show(Glance glance) {
        JobView job = glance.job();
        boolean isLarge = glance.total() > Glance.MOST_TASKS;
        if (isLarge && !glance.counts().equals(lastCounts) && !job.state().hasEnded()) {
            lastCounts = glance.counts();
            movedAtSeconds = job.seconds();
            note(JobReports.headline(glance));
        }
        for (TaskView task : job.tasks()) {
            boolean told =
                    (isLarge
                                    ? task.state() == TaskView.State.FAILED
                                    : task.state() != TaskView.State.WAITING)
                            && tell(job, task);
            if (told || task.state() == TaskView.State.RUNNING) {
                movedAtSeconds = job.seconds();
            }
        }
        if (job.seconds() - movedAtSeconds >= STANDSTILL_SECONDS) {
            job.tasks().stream()
                    .filter(task -> task.state() == TaskView.State.WAITING)
                    .limit(MOST_REASONS)
                    .forEach(task -> tell(job, task));
            if (job.reason() != null && !job.reason().equals(lastReason)) {
                lastReason = job.reason();
                note(job.reason());
            }
        }
    }

    @Override
    public void note(String line) {
        err.println(Text.printable(line));
    }

    @Override
    public void close() {
        err.flush();
    }

    /** Prints a task's line if that has changed, and says whether it had. */
    private boolean tell(JobView job, TaskView task) {
        String line = JobReports.describe(task);
        if (line.equals(lastLines.put(task.id(), line))) {
            return false;
        }
        err.println(Text.printable("%8s  %s".formatted(Text.seconds(job.seconds()), line)));
        return true;
    }
}
