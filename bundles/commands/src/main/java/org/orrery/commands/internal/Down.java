package org.orrery.commands.internal;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.local.LocalCluster;
import org.orrery.protocol.cluster.ClusterView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "down",
        description = {
            "Stop the local nodes, and every task on them.",
            "The cluster's folder stays, for another 'up'."
        })
final class Down extends Subcommand {
    @Option(names = "--node", paramLabel = "NODE", description = "Only this one.")
    private @Nullable String node;

    @Override
    public Integer call() throws IOException, InterruptedException {
        LocalCluster cluster = new LocalCluster(orrery().cluster(), orrery().caller().home());
        if (cluster.includesThisProcess()) {
            orrery().answer(
                            orrery().connect().status(),
                            () -> (node == null ? "the cluster" : node) + " is stopping");
            cluster.downFromOutside(node);
        } else {
            ClusterView stopped = cluster.down(node);
            orrery().answer(stopped, () -> Text.count(stopped.nodes().size(), "node") + " down");
        }
        return 0;
    }
}
