package org.orrery.commands.internal;

import java.io.IOException;
import org.orrery.api.cluster.ClusterView;
import org.orrery.commands.internal.local.LocalCluster;
import picocli.CommandLine.Command;

@Command(
        name = "down",
        description = {
            "Stop the local nodes, and every task on them.",
            "The cluster's folder stays, for another 'up'."
        })
final class Down extends Subcommand {
    @Override
    public Integer call() throws IOException, InterruptedException {
        LocalCluster cluster = new LocalCluster(orrery().cluster(), orrery().caller().home());
        if (cluster.includesThisProcess()) {
            orrery().answer(orrery().connect().status(), () -> "the cluster is stopping");
            cluster.downFromOutside();
        } else {
            ClusterView stopped = cluster.down();
            orrery().answer(stopped, () -> Text.count(stopped.nodes().size(), "node") + " down");
        }
        return 0;
    }
}
