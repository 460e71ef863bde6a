package org.orrery.commands.internal.cluster;

import java.io.IOException;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.shell.Named;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.protocol.cluster.NodeView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The command {@code restore}. */
@Command(
        name = "restore",
        description =
                "Clear a node's record of lost votes, so that one that was set aside takes work again.")
public final class Restore extends Subcommand {
    @Parameters(paramLabel = "NODE", description = "The node's id.")
    private String id = "";

    @Override
    public Integer call() throws IOException, InterruptedException {
        ClusterClient cluster = orrery().connect();
        NodeView before = Named.node(cluster.status(), id);
        orrery().answer(
                        Named.node(cluster.restore(before), id),
                        () ->
                                before.outvoted() == 0
                                        ? id + " has lost no vote"
                                        : id
                                                + " is restored, after "
                                                + Text.count(before.outvoted(), "lost vote"));
        return 0;
    }
}
