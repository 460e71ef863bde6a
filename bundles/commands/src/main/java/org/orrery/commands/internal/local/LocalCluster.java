package org.orrery.commands.internal.local;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Identity.Login;
import org.orrery.authority.Authority;
import org.orrery.commands.internal.Failure;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.security.Credentials;
import org.orrery.security.Papers;
import org.orrery.security.PrivateFiles;
import org.orrery.security.Roll;

/** Starts and stops the nodes in a cluster's folder. */
public final class LocalCluster {
    private static final Duration NODE_GRACE = Duration.ofSeconds(5);

    /** A small board stops slowly, and systemd would take a kill for a crash, and undo it. */
    private static final Duration BOARD_GRACE = Duration.ofSeconds(60);

    private final ClusterFolder folder;
    private final Path home;
    private final PluginFeature plugins;

    /**
     * The cluster of a folder, which need not exist yet.
     *
     * @param home the distribution that nodes are started from
     */
    public LocalCluster(ClusterFolder folder, Path home) {
        this(folder, home, PluginFeature.NONE);
    }

    LocalCluster(ClusterFolder folder, Path home, PluginFeature plugins) {
        this.plugins = plugins;
        this.folder = folder;
        this.home = home;
    }

    /** The nodes that it had when it last came up. */
    public List<Shape> shapes() throws IOException {
        return folder.roster().stream()
                .flatMap(roster -> roster.nodes().stream())
                .map(Roster.Entry::shape)
                .toList();
    }

    /** The external broker that it had when it last came up, or null if there was none. */
    public @Nullable ExternalBroker externalBroker() throws IOException {
        String url = folder.roster().isEmpty() ? null : folder.authority().roll().broker();
        return url == null
                ? null
                : new ExternalBroker(
                        URI.create(url).getHost(),
                        URI.create(url).getPort(),
                        Credentials.brokerLogin(folder.path()));
    }

    /**
     * Starts those of {@code shapes} that are not running, and waits until the cluster can take
     * work. If it cannot, they are stopped again.
     *
     * @param broker null for an embedded one
     * @param linkProfile null for the one that it has had
     */
    public ClusterClient up(
            List<Shape> shapes,
            @Nullable ExternalBroker broker,
            @Nullable String linkProfile,
            boolean withConsoles)
            throws IOException, InterruptedException {
        requireFitForKaraf(home);
        requireFitForKaraf(folder.path());
        for (Shape shape : shapes) {
            Forecasters.requireAdded(shape.forecaster(), home);
        }
        if (broker != null) {
            broker.requireListening();
        }
        folder.create();
        Closeable lock = folder.lock();
        try (lock;
                PortClaims ports = new PortClaims()) {
            Roster before = folder.roster().orElse(null);
            Set<String> running = before == null ? Set.of() : running(before);
            for (Shape shape : shapes) {
                new LocalNode(folder.nodeBase(shape.id())).awaitRelease();
            }
            Authority authority =
                    Authority.isIn(folder.path())
                            ? Authority.open(folder.path())
                            : Authority.found(folder.path(), Roll.first(LinkProfiles.LAN));
            Roll old = authority.roll();
            Roll wanted =
                    old.withLinks(
                            Objects.requireNonNullElse(linkProfile, old.linkProfile()),
                            broker == null ? null : broker.url());
            if (!running.isEmpty() && !wanted.equals(old)) {
                throw RosterChange.mustGoDown(
                        "change the "
                                + (Objects.equals(old.broker(), wanted.broker())
                                        ? "link profile"
                                        : "broker"));
            }
            Roster roster =
                    new RosterChange(before, running, ports)
                            .to(shapes, broker == null, withConsoles);
            List<Roster.Entry> removed =
                    before == null
                            ? List.of()
                            : before.nodes().stream()
                                    .filter(each -> roster.find(each.id()).isEmpty())
                                    .toList();
            // Tasks outlive a node that was killed, and nothing would look for these again.
            stop(removed, Duration.ZERO);
            List<Roster.Entry> starting =
                    roster.nodes().stream().filter(entry -> !running.contains(entry.id())).toList();
            authority.amend(roll -> wanted.withCandidates(roster.candidates()));
            equip(starting, authority, broker == null ? null : broker.login());
            folder.write(roster);
            try {
                return start(roster, starting);
            } catch (IOException | InterruptedException e) {
                // What did not work is not to become the default of the next try.
                Uninterrupted.run(
                        () -> {
                            authority.amend(
                                    roll ->
                                            roll.withLinks(old.linkProfile(), old.broker())
                                                    .withCandidates(old.candidates()));
                            if (before == null) {
                                folder.forgetRoster();
                            } else {
                                folder.write(before);
                            }
                        });
                throw e;
            }
        }
    }

    /** Gives nodes that are about to start a credential for their role, and the roll as it is. */
    private void equip(List<Roster.Entry> entries, Authority authority, @Nullable Login login)
            throws IOException {
        for (Roster.Entry entry : entries) {
            Path own = folder.credentialsOf(entry.id());
            Badge held = Papers.areIn(own) ? Credentials.read(own).badge() : null;
            if (held == null
                    || held.role() != entry.role()
                    || !authority.members().contains(held)) {
                Credentials.install(authority.issue(entry.id(), entry.role(), entry.hosts()), own);
            }
        }
        Credentials.keepBrokerLogin(folder.path(), login);
        for (Roster.Entry entry : entries) {
            Path own = folder.credentialsOf(entry.id());
            PrivateFiles.write(own.resolve(Papers.ROLL), authority.signedRoll());
            Credentials.keepBrokerLogin(own, login);
        }
    }

    /** Ends a node for good, with its tasks, if it is one of this folder's. Its files stay. */
    public void remove(String id) throws IOException, InterruptedException {
        Closeable lock = folder.lock();
        try (lock) {
            Roster roster = folder.requireRoster();
            stop(roster.find(id).stream().toList(), NODE_GRACE);
            folder.write(roster.without(id));
        }
    }

    /** Karaf pastes its folders' real paths into settings, and has no way to quote them. */
    static void requireFitForKaraf(Path folder) throws IOException {
        String path = folder.toFile().getCanonicalPath();
        String refusal = "nodes cannot start from or in " + path + ": Karaf takes ";
        if (path.contains(",")) {
            throw Failure.badInput(refusal + "a comma for the end of a path");
        }
        if (path.contains("${")) {
            throw Failure.badInput(refusal + "'${' for the start of a variable");
        }
    }

    /**
     * Stops nodes with their tasks, and returns them as they are then.
     *
     * @param only null for all
     */
    public ClusterView down(@Nullable String only) throws IOException, InterruptedException {
        List<NodeView> nodes = new ArrayList<>();
        for (Roster.Entry entry : down(only, folder.isDeployed() ? BOARD_GRACE : NODE_GRACE)) {
            Shape shape = entry.shape();
            nodes.add(
                    new NodeView(
                            shape.id(),
                            NodeView.State.LOST,
                            entry.nearby().urls().get(0),
                            entry.nearby().urls(),
                            node(entry).lastPid(),
                            shape.onThisMachine().capacity().slots(),
                            shape.onThisMachine().capacity(),
                            List.of(),
                            List.of(),
                            0,
                            0,
                            false,
                            null,
                            false,
                            0,
                            shape.labels(),
                            Map.of(),
                            null,
                            null));
        }
        return new ClusterView(
                "", false, "", null, List.of(), nodes, List.of(), List.of(), List.of());
    }

    /**
     * Whether this command runs in one of the nodes, and so could not see {@link #down} through.
     */
    public boolean includesThisProcess() throws IOException {
        for (Roster.Entry entry : folder.requireRoster().nodes()) {
            if (node(entry).process().equals(Optional.of(ProcessHandle.current()))) {
                return true;
            }
        }
        return false;
    }

    /** Has the command line do {@link #down}, without waiting for it. */
    public void downFromOutside(@Nullable String only) throws IOException {
        ProcessBuilder command =
                LocalNode.detached(
                        home.resolve("bin/orrery").toString(),
                        "down",
                        "--cluster",
                        folder.path().toString());
        if (only != null) {
            command.command(
                    Stream.concat(command.command().stream(), Stream.of("--node", only)).toList());
        }
        command.start();
    }

    /**
     * The client of a node's console.
     *
     * @param id null for the first node that runs
     * @param command empty for a prompt
     */
    public ProcessBuilder console(@Nullable String id, List<String> command) throws IOException {
        Roster roster = folder.requireRoster();
        if (id != null) {
            roster.require(id);
        }
        String chosen =
                running(roster).stream()
                        .filter(each -> id == null || each.equals(id))
                        .findFirst()
                        .orElseThrow(
                                () ->
                                        Failure.noCluster(
                                                (id == null
                                                                ? "no node is running"
                                                                : id + " is not running")
                                                        + "; 'orrery up' starts it"));
        List<String> words =
                new ArrayList<>(
                        List.of(
                                home.resolve("bin/orrery-console").toString(),
                                folder.nodeBase(chosen).toString()));
        words.addAll(command);
        return new ProcessBuilder(words);
    }

    List<Roster.Entry> down(@Nullable String only, Duration grace)
            throws IOException, InterruptedException {
        folder.requireRoster();
        Closeable lock = folder.lock();
        try (lock) {
            Roster roster = folder.requireRoster();
            List<Roster.Entry> chosen =
                    only == null ? roster.nodes() : List.of(roster.require(only));
            stop(chosen, grace);
            return chosen;
        }
    }

    private ClusterClient start(Roster roster, List<Roster.Entry> entries)
            throws IOException, InterruptedException {
        try {
            for (Roster.Entry entry : entries) {
                Properties settings = NodeProperties.of(roster, entry);
                plugins.addTo(node(entry).base(), settings);
                node(entry).start(home, settings);
            }
            return new Readiness(
                            folder,
                            folder.pass(home),
                            roster,
                            entries.stream().map(Roster.Entry::id).collect(Collectors.toSet()))
                    .await();
        } catch (IOException | InterruptedException e) {
            Uninterrupted.run(() -> stop(entries, Duration.ZERO));
            throw e;
        }
    }

    private void stop(List<Roster.Entry> entries, Duration grace)
            throws IOException, InterruptedException {
        for (Roster.Entry entry : entries) {
            node(entry)
                    .process()
                    .ifPresent(
                            grace.isZero()
                                    ? ProcessHandle::destroyForcibly
                                    : ProcessHandle::destroy);
        }
        long deadline = System.nanoTime() + grace.toNanos();
        // What one node has left out of reach must not keep the others alive.
        List<IOException> failures = new ArrayList<>();
        for (Roster.Entry entry : entries) {
            try {
                node(entry).finishOff(deadline);
            } catch (IOException e) {
                failures.add(e);
            }
        }
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
    }

    private Set<String> running(Roster roster) throws IOException {
        Set<String> running = new LinkedHashSet<>();
        for (Roster.Entry entry : roster.nodes()) {
            if (node(entry).process().isPresent()) {
                running.add(entry.id());
            }
        }
        return running;
    }

    private LocalNode node(Roster.Entry entry) {
        return new LocalNode(folder.nodeBase(entry.id()));
    }
}
