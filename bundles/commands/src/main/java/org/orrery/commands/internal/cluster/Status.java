package org.orrery.commands.internal.cluster;

import java.io.IOException;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.commands.internal.text.ClusterReports;
import org.orrery.protocol.cluster.ClusterView;
import picocli.CommandLine.Command;

/** The command {@code status}. */
@Command(name = "status", description = "Show the nodes, the mapper, the plug-ins and the jobs.")
public final class Status extends Subcommand {
    @Override
    public Integer call() throws IOException, InterruptedException {
        ClusterView status = orrery().connect().status();
        orrery().answer(status, () -> ClusterReports.cluster(status));
        return 0;
    }
}
