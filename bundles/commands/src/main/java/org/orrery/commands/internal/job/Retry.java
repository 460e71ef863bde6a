package org.orrery.commands.internal.job;

import java.io.IOException;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.protocol.cluster.JobSummary;
import picocli.CommandLine.Command;

/** The command {@code retry}. */
@Command(
        name = "retry",
        description = {
            "Run again what has not succeeded of a job that failed or was cancelled.",
            "It returns at once; 'wait' follows the job."
        })
public final class Retry extends JobCommand {
    @Override
    public Integer call() throws IOException, InterruptedException {
        ClusterClient cluster = orrery().connect();
        JobSummary job = cluster.retry(cluster.job(id));
        orrery().answer(
                        job,
                        () ->
                                "job %s goes on from %d of %s done"
                                        .formatted(
                                                job.id(),
                                                job.tasksDone(),
                                                Text.count(job.tasksTotal(), "task")));
        return 0;
    }
}
