package org.orrery.commands.internal.text;

import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.orrery.api.model.Estimate;
import org.orrery.commands.internal.base.Text;
import org.orrery.dashboard.Chart;
import org.orrery.protocol.cluster.Glance;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.cluster.TaskView.AttemptView;

/** Jobs, for people to read. */
public final class JobReports {
    /** Failures and caveats that are told in full. {@code --json} has them all. */
    private static final int MOST_SHOWN = 10;

    private JobReports() {}

    /** A job with all of its tasks. */
    public static String job(JobView job) {
        return headline(job)
                + reason(job)
                + "\n\n"
                + Text.table(
                        List.of("TASK", "STATE", "NODE", "ATTEMPTS", "TIME", "ESTIMATE", "WHY"),
                        job.tasks().stream().map(JobReports::row))
                + failures(job);
    }

    /** Its chart. */
    public static Chart chart(JobView job) {
        return Chart.of(job, Chart.Kind.RUN, List.of("job " + job.id()));
    }

    /** A job in one line. */
    public static String headline(JobView job) {
        return headline(Glance.of(job));
    }

    public static String headline(Glance glance) {
        JobView job = glance.job();
        StringJoiner tasks = new StringJoiner(", ");
        glance.counts().forEach((state, count) -> tasks.add(count + " " + Text.word(state)));
        return "job %s %s after %s%s (tasks: %s)"
                .formatted(
                        job.id(),
                        Text.word(job.state()),
                        Text.seconds(job.seconds()),
                        job.missedDeadline() ? ", past its deadline" : "",
                        tasks);
    }

    /** A line with what the job as a whole waits for, or nothing. */
    public static String reason(JobView job) {
        return job.reason() == null ? "" : "\n" + job.reason();
    }

    /** A line for each task that went on without an input, or whose vote has something to it. */
    public static String caveats(JobView job) {
        List<TaskView> tasks =
                job.tasks().stream()
                        .filter(task -> !task.without().isEmpty() || !task.notes().isEmpty())
                        .toList();
        return tasks.stream()
                        .limit(MOST_SHOWN)
                        .map(
                                task ->
                                        "\n"
                                                + task.id()
                                                + (task.without().isEmpty() ? ": " : " ")
                                                + remark(task))
                        .collect(Collectors.joining())
                + (tasks.size() > MOST_SHOWN
                        ? "\nand " + (tasks.size() - MOST_SHOWN) + " more, which 'job' lists"
                        : "");
    }

    /** What there is to say of a task beside its state. It may be empty. */
    public static String remark(TaskView task) {
        String first =
                task.without().isEmpty()
                        ? task.reason()
                        : "went without " + String.join(", ", task.without());
        return Stream.concat(Stream.ofNullable(first), task.notes().stream())
                .collect(Collectors.joining("; "));
    }

    /**
     * For each failed task a paragraph with its node, its cause and the end of its standard error.
     */
    public static String failures(JobView job) {
        List<TaskView> failed =
                job.tasks().stream().filter(task -> task.state() == TaskView.State.FAILED).toList();
        StringBuilder text = new StringBuilder();
        for (TaskView task : failed.subList(0, Math.min(MOST_SHOWN, failed.size()))) {
            text.append(
                    "\n\ntask %s failed on %s after %s: %s"
                            .formatted(
                                    task.id(),
                                    task.node(),
                                    Text.count(task.attempts(), "attempt"),
                                    task.reason()));
            task.latest().map(AttemptView::outcome).stream()
                    .flatMap(outcome -> outcome.errorTail().lines())
                    .forEach(line -> text.append("\n  | ").append(line));
        }
        if (failed.size() > MOST_SHOWN) {
            text.append("\n\nand ").append(failed.size() - MOST_SHOWN).append(" more failed");
        }
        return text.toString();
    }

    /** The nodes of an attempt, in rank order. */
    public static String nodes(AttemptView attempt) {
        return String.join(", ", attempt.nodes());
    }

    /** A task in a few words. */
    public static String describe(TaskView task) {
        if (task.state() == TaskView.State.WAITING) {
            return task.id() + ": " + remark(task);
        }
        String line = task.id() + " " + Text.word(task.state());
        if (task.attempts() > 0) {
            line +=
                    " on "
                            + task.node()
                            + (task.attempts() > 1 ? ", attempt " + task.attempts() : "");
        }
        String remark = remark(task);
        return remark.isEmpty() ? line : line + ": " + remark;
    }

    private static List<String> row(TaskView task) {
        return List.of(
                task.id(),
                Text.word(task.state()),
                Objects.toString(task.node(), "-"),
                Integer.toString(task.attempts()),
                task.latest().map(attempt -> Text.seconds(attempt.seconds())).orElse("-"),
                task.latest()
                        .map(AttemptView::estimate)
                        .filter(estimate -> estimate.basis() != Estimate.Basis.NOTHING)
                        .map(estimate -> Text.seconds(estimate.seconds()))
                        .orElse("-"),
                remark(task));
    }
}
