package org.orrery.commands.internal.cluster;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.protocol.cluster.ClusterView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The command {@code scheduler}. */
@Command(name = "scheduler", description = "Show the cluster's scheduler, or switch to another.")
public final class ChooseScheduler extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = "The scheduler to switch to.")
    private @Nullable String name;

    @Override
    public Integer call() throws IOException, InterruptedException {
        ClusterClient cluster = orrery().connect();
        ClusterView status = name == null ? cluster.status() : cluster.chooseScheduler(name);
        orrery().answer(
                        new Document(status.scheduler(), status.schedulers()),
                        () ->
                                "active: "
                                        + status.scheduler()
                                        + "\navailable: "
                                        + String.join(", ", status.schedulers()));
        return 0;
    }

    record Document(String active, List<String> available) {}
}
