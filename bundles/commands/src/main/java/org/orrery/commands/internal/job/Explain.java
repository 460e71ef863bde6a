package org.orrery.commands.internal.job;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.shell.Named;
import org.orrery.commands.internal.text.JobReports;
import org.orrery.commands.internal.text.Outlooks;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.cluster.TaskView.AttemptView;
import org.orrery.protocol.model.Outcome;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The command {@code explain}. */
@Command(
        name = "explain",
        description =
                "Say why each task of a job waits, or why it ran where it did and what was expected of it.")
public final class Explain extends JobCommand {
    @Parameters(index = "1", arity = "0..1", paramLabel = "TASK", description = "Only this task.")
    private @Nullable String task;

    @Override
    public Integer call() throws IOException, InterruptedException {
        JobView job = orrery().connect().job(id);
        List<TaskView> tasks = task == null ? job.tasks() : List.of(Named.task(job, task));
        orrery().answer(
                        job.with(tasks, job.results()),
                        () ->
                                JobReports.headline(job)
                                        + JobReports.reason(job)
                                        + tasks.stream()
                                                .map(Explain::paragraph)
                                                .collect(Collectors.joining()));
        return 0;
    }

    private static String paragraph(TaskView task) {
        StringBuilder text = new StringBuilder("\n\n").append(JobReports.describe(task));
        for (AttemptView attempt : task.history()) {
            text.append(
                    "\n  attempt %d on %s%s%s %s\n    %s"
                            .formatted(
                                    attempt.number(),
                                    JobReports.nodes(attempt),
                                    attempt.mode() == null ? "" : " in mode " + attempt.mode(),
                                    attempt.resumed() ? ", from a checkpoint," : "",
                                    course(task, attempt),
                                    attempt.grounds()));
            if (attempt.annex() != null) {
                text.append(
                        "\n    it has spent "
                                + Text.seconds(attempt.queuedSeconds())
                                + " in the queue");
            }
            Stream.concat(
                            Stream.ofNullable(attempt.estimate()).map(Outlooks::of),
                            Stream.ofNullable(attempt.outcome())
                                    .map(Outcome::usage)
                                    .filter(Objects::nonNull)
                                    .map(Outlooks::of))
                    .forEach(line -> text.append("\n    ").append(line));
        }
        return text.toString();
    }

    private static String course(TaskView task, AttemptView attempt) {
        Outcome outcome = attempt.outcome();
        if (outcome == null && task.state() == TaskView.State.WAITING) {
            return "is queued";
        }
        if (outcome == null) {
            return "has run for "
                    + Text.seconds(attempt.seconds())
                    + (attempt.remainingSeconds() == null
                            ? ""
                            : ", with about "
                                    + Text.seconds(attempt.remainingSeconds())
                                    + " to go");
        }
        if (outcome.failure() != null) {
            return "ended: " + outcome.failure();
        }
        return "succeeded in "
                + Text.seconds(attempt.seconds())
                + (attempt.accepted()
                        ? ""
                        : attempt.outvoted()
                                ? ", but was outvoted"
                                : task.agrees(attempt)
                                        ? ", with the same output"
                                        : ", but its output is not used");
    }
}
