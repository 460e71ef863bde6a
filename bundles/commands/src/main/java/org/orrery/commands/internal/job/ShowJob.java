package org.orrery.commands.internal.job;

import java.io.IOException;
import org.orrery.commands.internal.text.JobReports;
import org.orrery.protocol.cluster.JobView;
import picocli.CommandLine.Command;

/** The command {@code job}. */
@Command(name = "job", description = "Show a job's tasks: where each ran, or why it waits.")
public final class ShowJob extends JobCommand {
    @Override
    public Integer call() throws IOException, InterruptedException {
        JobView job = orrery().connect().job(id);
        orrery().answer(job, () -> JobReports.job(job));
        return 0;
    }
}
