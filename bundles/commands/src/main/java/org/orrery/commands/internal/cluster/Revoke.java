package org.orrery.commands.internal.cluster;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;
import org.orrery.api.transport.Peer;
import org.orrery.authority.Authority;
import org.orrery.authority.MosquittoFolder;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.client.NodeClient;
import org.orrery.commands.internal.local.ClusterFolder;
import org.orrery.commands.internal.local.FolderPass;
import org.orrery.commands.internal.local.Residents;
import org.orrery.commands.internal.shell.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The command {@code revoke}. */
@Command(
        name = "revoke",
        description = {
            "Shut a node or a user out, everywhere and for good.",
            "Nodes that are out of reach learn of it when they return. The name can be invited again."
        })
public final class Revoke extends Subcommand {
    private static final Duration POLL = Duration.ofMillis(300);

    /** How long nodes that cannot be reached from here get to hear it from the mapper, on a LAN. */
    private static final Duration HEARSAY = Duration.ofSeconds(5);

    @Parameters(paramLabel = "MEMBER", description = "Its name.")
    private String name = "";

    static String mosquittoHint(Path settings) {
        return "Mosquitto's settings in "
                + settings
                + " have changed: copy them to its machine, and start it anew";
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (orrery().isInNode()) {
            return handOver();
        }

        ClusterFolder folder = orrery().cluster();
        Path home = orrery().caller().home();
        // This pass still trusts the node that is to go, which may be the mapper, and has to be
        // told too.
        FolderPass before = folder.pass(home);
        List<Peer> candidates = before.candidates();
        Closeable lock = folder.lockAuthority();
        List<Peer> nodes;
        try (lock) {
            Authority authority = folder.authority();
            requireRevocable(authority);
            nodes = members(before, candidates);
            authority.revoke(name);
            MosquittoFolder.update(authority, folder.path())
                    .ifPresent(settings -> orrery().note(mosquittoHint(settings)));
        }
        FolderPass after = folder.pass(home);
        List<Peer> others = nodes.stream().filter(node -> !node.node().equals(name)).toList();
        Set<String> told = new TreeSet<>(new NodeClient(after).tell(others, after.signedRoll()));
        new NodeClient(before)
                .tell(
                        nodes.stream().filter(node -> node.node().equals(name)).toList(),
                        after.signedRoll());
        new Residents(folder).remove(name);
        if (told.isEmpty() && !others.isEmpty()) {
            throw Failure.noCluster(
                    name
                            + " is revoked in "
                            + folder.path()
                            + ", but no node is in reach to be told; any later command in this folder does that");
        }
        awaitHearsay(after, others, told);
        List<String> untold =
                others.stream().map(Peer::node).filter(node -> !told.contains(node)).toList();
        orrery().answer(
                        new Document(name, List.copyOf(told), untold),
                        () ->
                                name
                                        + " is shut out"
                                        + (told.isEmpty() ? "" : " of " + String.join(", ", told))
                                        + (untold.isEmpty()
                                                ? ""
                                                : "\n"
                                                        + String.join(", ", untold)
                                                        + " will learn of it once in reach"));
        return 0;
    }

    private void requireRevocable(Authority authority) throws IOException {
        if (!authority.knows(name)) {
            List<String> names = authority.members().stream().map(Badge::name).distinct().toList();
            throw Failure.badInput(
                    "there is no member '"
                            + name
                            + "'; the members are "
                            + String.join(", ", names));
        }
        if (name.equals(Authority.OWNER)) {
            throw Failure.badInput(
                    name
                            + " is this folder's own credential; whoever has the folder has the authority too, so found a new cluster");
        }
        if (authority.roll().candidateNames().equals(List.of(name))
                && authority.members().stream().anyMatch(other -> other.role() == Role.WORKER)) {
            throw Failure.badInput(
                    name
                            + " is the last node that can be the mapper; have another candidate join first");
        }
    }

    /** Those that the mapper knows, and the candidates whether or not it does. */
    private static List<Peer> members(FolderPass pass, List<Peer> candidates)
            throws IOException, InterruptedException {
        Map<String, Peer> nodes = new TreeMap<>();
        candidates.forEach(candidate -> nodes.put(candidate.node(), candidate));
        try {
            ClusterClient.connect(pass, Duration.ZERO)
                    .status()
                    .nodes()
                    .forEach(node -> nodes.putIfAbsent(node.id(), node.peer()));
            return List.copyOf(nodes.values());
        } catch (Failure noMapper) {
            return candidates;
        }
    }

    /** Adds to {@code told} those whose messages have shown a candidate that they have the roll. */
    private static void awaitHearsay(FolderPass pass, List<Peer> nodes, Set<String> told)
            throws Failure, InterruptedException {
        NodeClient client = new NodeClient(pass);
        List<Peer> witnesses =
                pass.candidates().stream().filter(each -> told.contains(each.node())).toList();
        long endNanos = System.nanoTime() + pass.scale(HEARSAY).toNanos();
        while (!told.containsAll(nodes.stream().map(Peer::node).toList())
                && System.nanoTime() - endNanos < 0) {
            Thread.sleep(pass.scale(POLL).toMillis());
            witnesses.stream()
                    .flatMap(witness -> client.checkupIfUp(witness).stream())
                    .flatMap(checkup -> checkup.rollsOfOthers().entrySet().stream())
                    .filter(
                            heard ->
                                    heard.getValue() >= pass.rollVersion()
                                            && !pass.credentials()
                                                    .roll()
                                                    .barred()
                                                    .contains(heard.getKey()))
                    .forEach(heard -> told.add(heard.getKey()));
        }
    }

    record Document(String name, List<String> told, List<String> untold) {}
}
