package org.orrery.commands.internal.local;

import java.io.Closeable;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.orrery.api.host.Badge;
import org.orrery.api.transport.Peer;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.client.NodeClient;
import org.orrery.formats.files.FileFaults;
import org.orrery.protocol.cluster.Checkup;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.security.Credentials;
import org.orrery.security.Papers;
import org.orrery.security.Roll;
import org.orrery.store.Trees;

/**
 * This machine's part in a cluster of several: the nodes and the user that have joined in its
 * folder.
 */
public final class Outpost {
    private static final Duration POLL = Duration.ofMillis(200);

    /** Karaf takes long to boot on a small board. */
    private static final Duration BOOT_LIMIT = Duration.ofMinutes(5);

    /** How long a node that is up may take to find a mapper that is known to be there, on a LAN. */
    private static final Duration SEARCH_LIMIT = Duration.ofSeconds(20);

    private final ClusterFolder folder;
    private final Path home;

    /** {@code home} is the distribution that nodes are started from. */
    public Outpost(ClusterFolder folder, Path home) {
        this.folder = folder;
        this.home = home;
    }

    /**
     * Takes up an invitation, and starts nothing. If it is refused, the folder has no new member.
     */
    public Badge accept(Invitation invitation) throws IOException, InterruptedException {
        Badge badge = invitation.papers().verify();
        folder.create();
        Closeable lock = folder.lock();
        try (lock) {
            Roster roster = folder.roster().orElse(Roster.deployed(List.of()));
            requireSameCluster(roster, invitation.papers());
            Invitation.Post post = invitation.node();
            if (post == null) {
                acceptUser(invitation.papers(), badge);
                folder.write(roster);
            } else {
                Roster.Entry entry =
                        post.entry(badge.role(), Roll.read(invitation.papers().roll()));
                acceptNode(invitation.papers(), badge, entry, roster);
                new LocalNode(folder.nodeBase(entry.id()))
                        .configure(NodeProperties.of(roster, entry));
                folder.write(roster.with(entry));
            }
        }
        return badge;
    }

    /** Writes a systemd unit for one of its nodes, and returns the file. */
    public Path writeUnit(String node) throws IOException {
        return ServiceUnit.write(home, folder, node);
    }

    /** Its nodes. */
    public List<Resident> nodes() throws IOException {
        List<Resident> nodes = new ArrayList<>();
        for (Roster.Entry entry : folder.requireRoster().nodes()) {
            LocalNode node = new LocalNode(folder.nodeBase(entry.id()));
            nodes.add(new Resident(entry.nearby(), node.base(), node.process().isPresent()));
        }
        return nodes;
    }

    /**
     * Starts one of its nodes unless that runs, and returns how it fares: once it has a mapper, or
     * as soon as it is up if there is none to be had yet.
     */
    public Checkup start(String id) throws IOException, InterruptedException {
        LocalNode node = new LocalNode(folder.nodeBase(id));
        Roster.Entry entry;
        Closeable lock = folder.lock();
        try (lock) {
            Roster roster = folder.requireRoster();
            entry = roster.find(id).orElseThrow();
            if (node.process().isEmpty()) {
                node.awaitRelease();
                requireFree(entry);
                node.start(home, NodeProperties.of(roster, entry));
            }
        }
        FolderPass pass = passOf(id);
        boolean expectsMapper =
                pass.credentials().roll().candidateNames().indexOf(id) == 0
                        || status(pass).isPresent();
        Checkup checkup =
                await(node, entry, pass, BOOT_LIMIT, up -> true)
                        .orElseThrow(
                                () ->
                                        Failure.noCluster(
                                                id
                                                        + " does not answer on port "
                                                        + entry.port()
                                                        + "; see "
                                                        + node.logs()));
        return expectsMapper
                ? await(node, entry, pass, pass.scale(SEARCH_LIMIT), up -> up.mapper() != null)
                        .orElse(checkup)
                : checkup;
    }

    private void requireSameCluster(Roster roster, Papers papers) throws IOException {
        Path known = folder.ownCredentials(roster);
        if (!roster.deployed()
                || (Papers.areIn(known)
                        && !Papers.read(known).authority().equals(papers.authority()))) {
            throw Failure.badInput(
                    folder.path() + " holds another cluster; name a new folder with --cluster");
        }
    }

    private void acceptUser(Papers papers, Badge badge) throws IOException {
        if (Papers.areIn(folder.path())) {
            Badge held = Credentials.read(folder.path()).badge();
            if (held.equals(badge)) {
                return;
            }
            if (!Roll.read(papers.roll()).revoked().contains(held.serial())) {
                throw Failure.badInput(
                        folder.path()
                                + " holds the credential of "
                                + held.name()
                                + "; name a new folder with --cluster");
            }
        }
        papers.writeTo(folder.path());
    }

    private void acceptNode(Papers papers, Badge badge, Roster.Entry entry, Roster roster)
            throws IOException, InterruptedException {
        KarafPaths.requireFit(home);
        KarafPaths.requireFit(folder.path());
        Path own = folder.credentialsOf(entry.id());
        if (roster.find(entry.id()).isPresent()
                && Papers.areIn(own)
                && Credentials.read(own).badge().equals(badge)) {
            return;
        }
        if (new LocalNode(folder.nodeBase(entry.id())).process().isPresent()) {
            throw Failure.badInput(
                    "a node named "
                            + entry.id()
                            + " runs here with another credential; run 'orrery down' first");
        }
        Path trial = Files.createTempDirectory(folder.path().resolve("nodes"), ".joining");
        try {
            papers.writeTo(trial);
            requireUnclaimed(entry.id(), new FolderPass(trial, List.of(), new LinkProfiles(home)));
        } finally {
            Trees.deleteRecursively(trial);
        }
        requireFree(entry);
        Credentials.install(papers, own);
    }

    /** Where no mapper is in reach to ask, the younger of the two stops once they meet. */
    private static void requireUnclaimed(String id, FolderPass pass)
            throws IOException, InterruptedException {
        for (NodeView node : status(pass).map(ClusterView::nodes).orElse(List.of())) {
            if (node.id().equals(id) && node.state() == NodeView.State.UP) {
                throw Failure.badInput(
                        "a node named "
                                + id
                                + " is running at "
                                + node.url()
                                + "; each machine needs an invitation of its own");
            }
        }
    }

    private static Optional<ClusterView> status(FolderPass pass)
            throws IOException, InterruptedException {
        try {
            return Optional.of(ClusterClient.connect(pass, Duration.ZERO).status());
        } catch (Failure e) {
            if (e.isOutOfReach()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static void requireFree(Roster.Entry entry) throws Failure {
        for (int port : List.of(entry.port(), entry.brokerPort(), entry.consolePort())) {
            try {
                new ServerSocket(port).close();
            } catch (IOException e) {
                throw Failure.badInput(
                        entry.id()
                                + " cannot listen on port "
                                + port
                                + ": "
                                + FileFaults.cause(e)
                                + "; free it, or invite the node with another --port");
            }
        }
    }

    private FolderPass passOf(String node) throws IOException {
        return new FolderPass(folder.credentialsOf(node), List.of(), new LinkProfiles(home));
    }

    private static Optional<Checkup> await(
            LocalNode node,
            Roster.Entry entry,
            FolderPass pass,
            Duration limit,
            Predicate<Checkup> isEnough)
            throws IOException, InterruptedException {
        NodeClient client = new NodeClient(pass);
        long endNanos = System.nanoTime() + limit.toNanos();
        for (; System.nanoTime() - endNanos < 0; Thread.sleep(POLL.toMillis())) {
            if (node.process().isEmpty()) {
                throw Failure.failed(
                        (entry.id() + " has ended; see " + node.logs() + "\n" + node.output())
                                .strip());
            }
            Optional<Checkup> checkup = client.checkupIfUp(entry.nearby()).filter(isEnough);
            if (checkup.isPresent()) {
                return checkup;
            }
        }
        return Optional.empty();
    }

    /** A node of this machine. */
    public record Resident(Peer peer, Path folder, boolean isRunning) {
        /** What its JVM has printed since its last start. */
        public String output() throws IOException {
            return new LocalNode(folder).output();
        }
    }
}
