package org.orrery.commands.internal;

import java.io.IOException;
import org.orrery.protocol.cluster.ClusterView;
import picocli.CommandLine.Command;

@Command(name = "status", description = "Show the nodes, the mapper, the plug-ins and the jobs.")
final class Status extends Subcommand {
    @Override
    public Integer call() throws IOException, InterruptedException {
        ClusterView status = orrery().connect().status();
        orrery().answer(status, () -> ClusterReports.cluster(status));
        return 0;
    }
}
