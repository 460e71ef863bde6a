package org.orrery.commands.internal.job;

import java.io.IOException;
import org.orrery.commands.internal.text.JobReports;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;
import picocli.CommandLine.Command;

/** The command {@code cancel}. */
@Command(name = "cancel", description = "End a job, and return once its processes are gone.")
public final class Cancel extends JobCommand {
    @Override
    public Integer call() throws IOException, InterruptedException {
        JobView job = Watch.cancel(orrery().connect(), id);
        orrery().answer(job, () -> JobReports.headline(job));
        job.tasks().stream()
                .filter(
                        task ->
                                task.state() == TaskView.State.CANCELLED
                                        && task.attempts() > 0
                                        && task.reason() != null)
                .forEach(task -> orrery().note(JobReports.describe(task)));
        return 0;
    }
}
