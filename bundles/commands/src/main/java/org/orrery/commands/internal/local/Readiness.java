package org.orrery.commands.internal.local;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.client.NodeClient;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.NodeView;

/**
 * Waits until a cluster can take work: the mapper has heard every node, and each has its plug-ins.
 */
final class Readiness {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration LIMIT = Duration.ofSeconds(60);
    private static final Duration LIMIT_FOR_EACH_NODE = Duration.ofSeconds(15);

    /** How long an external broker, which is listening already, may keep the mapper out. */
    private static final Duration BROKER_LIMIT = Duration.ofSeconds(10);

    private static final Set<String> KINDS_NEEDED = Set.of("adapter", "transport");

    private final ClusterFolder folder;
    private final FolderPass pass;
    private final Roster roster;
    private final Set<String> started;

    /** Of the nodes that ran already, all that is asked is that the mapper hears them. */
    Readiness(ClusterFolder folder, FolderPass pass, Roster roster, Set<String> started) {
        this.folder = folder;
        this.pass = pass;
        this.roster = roster;
        this.started = started;
    }

    ClusterClient await() throws IOException, InterruptedException {

        long deadline =
                System.nanoTime()
                        + pass.scale(LIMIT)
                                .plus(LIMIT_FOR_EACH_NODE.multipliedBy(started.size()))
                                .toNanos();
        long unheardSince = System.nanoTime();
        while (true) {
            Map<String, Long> pids = pids();
            String lack;
            try {
                ClusterClient cluster = ClusterClient.connect(pass, Duration.ZERO);
                boolean hasRetired = retireRemoved(cluster);
                Optional<String> missing = lack(cluster.status(), pids);
                if (missing.isEmpty() && !hasRetired) {
                    return cluster;
                }
                lack =
                        String.join(
                                "; ",
                                cluster.status().problems().isEmpty()
                                        ? missing.stream().toList()
                                        : cluster.status().problems());
                if (pass.credentials().roll().broker() == null || cluster.status().connected()) {
                    unheardSince = System.nanoTime();
                }
            } catch (Failure notYet) {
                lack = String.valueOf(notYet.getMessage());
                unheardSince = System.nanoTime();
            }
            if (System.nanoTime() - deadline > 0
                    || System.nanoTime() - unheardSince > BROKER_LIMIT.toNanos()) {
                throw Failure.noCluster(
                        "the cluster did not come up: "
                                + lack
                                + "; the nodes' logs are in "
                                + folder.nodeBase("*").resolve("data/log"));
            }
            Thread.sleep(POLL.toMillis());
        }
    }

    /**
     * The mapper would otherwise wait for them, and show them as lost for ever. Says whether there
     * were any.
     */
    private boolean retireRemoved(ClusterClient cluster) throws IOException, InterruptedException {
        List<NodeView> removed =
                cluster.status().nodes().stream()
                        .filter(
                                node ->
                                        roster.find(node.id()).isEmpty()
                                                && node.state() != NodeView.State.UP)
                        .toList();
        for (NodeView node : removed) {
            cluster.retire(node);
        }
        return !removed.isEmpty();
    }

    /** Of the nodes to wait for. One that has been frozen is left to whoever froze it. */
    private Map<String, Long> pids() throws IOException {
        Map<String, Long> pids = new HashMap<>();
        for (Roster.Entry entry : roster.nodes()) {
            LocalNode node = new LocalNode(folder.nodeBase(entry.id()));
            Optional<ProcessHandle> process = node.process();
            if (process.isEmpty()) {
                throw Failure.noCluster(
                        (entry.id()
                                        + " ended while the cluster was starting; see "
                                        + node.logs()
                                        + "\n"
                                        + node.output())
                                .strip());
            }
            if (!node.isFrozen()) {
                pids.put(entry.id(), process.get().pid());
            }
        }
        return pids;
    }

    private Optional<String> lack(ClusterView cluster, Map<String, Long> pids) {
        if (!cluster.connected()) {
            return Optional.of("the mapper has no broker");
        }
        for (Roster.Entry entry : roster.nodes()) {
            if (!pids.containsKey(entry.id())) {
                continue;
            }
            // The pid tells a fresh report from the last one of a node that has just been killed.
            Optional<NodeView> view =
                    cluster.nodes().stream()
                            .filter(
                                    node ->
                                            node.id().equals(entry.id())
                                                    && Objects.equals(
                                                            pids.get(node.id()), node.pid())
                                                    && node.state() == NodeView.State.UP
                                                    && node.joined())
                            .findAny();
            if (view.isEmpty()) {
                return Optional.of("the mapper does not hear " + entry.id());
            }
            if (started.contains(entry.id()) && !isComplete(cluster, view.get(), entry)) {
                return Optional.of(entry.id() + " has not started all of its plug-ins");
            }
        }
        return roster.nodes().stream()
                .filter(entry -> started.contains(entry.id()) && !answers(entry))
                .map(entry -> entry.id() + " does not answer on all of its ports")
                .findFirst();
    }

    private static boolean isComplete(ClusterView cluster, NodeView node, Roster.Entry entry) {
        return node.plugins().keySet().containsAll(KINDS_NEEDED)
                && (!node.devices().isEmpty() || entry.shape().boards() == 0)
                && (node.slots() > 0 || entry.shape().slots() == 0)
                && (!node.id().equals(cluster.mapper()) || !cluster.schedulers().isEmpty());
    }

    private boolean answers(Roster.Entry entry) {
        try (Socket console = new Socket(Proxy.NO_PROXY)) {

            if (entry.hasConsoleAtBoot()) {
                console.connect(
                        new InetSocketAddress(
                                InetAddress.getLoopbackAddress(), entry.consolePort()));
            }
            return new NodeClient(pass).checkup(entry.nearby()).mapper() != null;
        } catch (IOException notYet) {
            return false;
        }
    }
}
