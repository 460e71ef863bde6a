package org.orrery.commands.internal.cluster;

import java.io.IOException;
import java.time.Duration;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.shell.Named;
import org.orrery.commands.internal.shell.Notices;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.NodeView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code drain}. */
@Command(
        name = "drain",
        description = {
            "Empty a node, and return once it can be switched off.",
            "Its running tasks finish, and it takes no others until --undo or its next start."
        })
public final class Drain extends Subcommand {
    private static final Duration POLL = Duration.ofMillis(200);

    @Parameters(paramLabel = "NODE", description = "The node's id.")
    private String id = "";

    @Option(names = "--undo", description = "Have the node take work again.")
    private boolean undo;

    @Override
    public Integer call() throws IOException, InterruptedException {
        ClusterClient cluster = orrery().connect();
        NodeView node = Named.node(cluster.status(), id);
        long pid = node.pid();
        if (node.state() == NodeView.State.LOST) {
            throw Failure.failed(id + " is lost, and its work has gone to other nodes");
        }
        cluster.setDraining(node, !undo);
        Notices notices = new Notices(orrery()::note);
        while (node.draining() == undo || !(undo || isEmpty(node))) {
            Thread.sleep(POLL.toMillis());
            ClusterView status = cluster.freshStatus();
            // A new mapper hears of the nodes one by one.
            if (status.nodes().stream().anyMatch(each -> each.id().equals(id))) {
                node = Named.node(status, id);
                requireProgress(node, pid, status);
            }
            if (node.draining() && !undo && !isEmpty(node)) {
                notices.waiting(
                        node.running() > 0
                                ? id + " is finishing " + Text.count(node.running(), "task")
                                : id + " is handing over its files");
            }
        }
        orrery().answer(
                        node,
                        () ->
                                id
                                        + (undo
                                                ? " takes work again"
                                                : " is empty, and can be switched off"));
        return 0;
    }

    private static boolean isEmpty(NodeView node) {
        return node.joined() && node.running() == 0 && node.toHandOver() == 0;
    }

    private void requireProgress(NodeView node, long pid, ClusterView status) throws Failure {
        if (node.state() == NodeView.State.LOST || node.pid() != pid) {
            throw Failure.failed(id + " went down before it was empty");
        }
        boolean isLast =
                status.nodes().stream()
                        .allMatch(
                                other ->
                                        other.state() == NodeView.State.LOST
                                                || (other.joined()
                                                        && other.closedBecause() != null));
        if (!undo && isLast && node.running() == 0 && node.toHandOver() > 0) {
            throw Failure.failed(
                    id
                            + " runs nothing and takes no new work, but no other node can take its files; they stay on its disk. 'drain "
                            + id
                            + " --undo' has it take work again");
        }
    }
}
