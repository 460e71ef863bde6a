package org.orrery.commands.internal;

import java.io.IOException;
import org.orrery.api.cluster.JobSummary;
import org.orrery.formats.files.BadInput;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "submit", description = "Hand a job to the cluster, and print its id.")
final class Submit extends Subcommand {
    @Mixin private JobOptions job = new JobOptions();

    @Override
    public Integer call() throws BadInput, IOException {
        JobSummary accepted = new Submission(job.readRunnable()).sendTo(orrery().connect());
        orrery().answer(accepted, accepted::id);
        return 0;
    }
}
