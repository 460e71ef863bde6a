package org.orrery.commands.internal.job;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Names;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.options.JobOptions;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.formats.files.BadInput;
import org.orrery.protocol.cluster.JobSummary;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code submit}. */
@Command(
        name = "submit",
        description = "Hand a job to the cluster, and print its id once two nodes have it.")
public final class Submit extends Subcommand {
    @Mixin private JobOptions job = new JobOptions();
    @Mixin private ReplayOption replay = new ReplayOption();

    @Option(
            names = "--id",
            paramLabel = "NEW_ID",
            description =
                    "The job's id. Submitting the same job under it again makes no second one.")
    private @Nullable String id;

    @Override
    public Integer call() throws BadInput, IOException, InterruptedException {
        if (id != null && !Names.isValid(id)) {
            throw Failure.badInput("'" + id + "' cannot be a job's id: " + Names.RULE);
        }
        Submission submission = new Submission(replay.runnable(job, orrery()), id);
        ClusterClient cluster = orrery().connect();
        try {
            JobSummary accepted = submission.sendTo(cluster);
            submission.misfits(cluster.status()).forEach(orrery()::note);
            orrery().answer(accepted, accepted::id);
            return 0;
        } catch (Failure e) {
            throw e.isOutOfReach()
                    ? Failure.noCluster(
                            e.getMessage()
                                    + "; the job may have been accepted, so submit it again with --id "
                                    + submission.id())
                    : e;
        }
    }
}
