package org.orrery.commands.internal;

import java.io.IOException;
import org.orrery.api.cluster.JobView;
import picocli.CommandLine.Command;

@Command(name = "cancel", description = "End a job, and return once its processes are gone.")
final class Cancel extends JobCommand {
    @Override
    public Integer call() throws IOException, InterruptedException {
        JobView job = Watch.cancel(orrery().connect(), id);
        orrery().answer(job, () -> Reports.headline(job));
        return 0;
    }
}
