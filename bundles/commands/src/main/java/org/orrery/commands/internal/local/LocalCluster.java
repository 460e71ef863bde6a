package org.orrery.commands.internal.local;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Identity.Login;
import org.orrery.authority.Authority;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.security.Credentials;
import org.orrery.security.Papers;
import org.orrery.security.PrivateFiles;
import org.orrery.security.Roll;

/** Shapes and starts a cluster whose nodes are all in one folder. */
public final class LocalCluster {
    private final Residents residents;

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
        this.residents = new Residents(folder);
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
        KarafPaths.requireFit(home);
        KarafPaths.requireFit(folder.path());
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
            Set<String> running = before == null ? Set.of() : residents.running(before);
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
            residents.stop(removed, Duration.ZERO);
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

    private ClusterClient start(Roster roster, List<Roster.Entry> entries)
            throws IOException, InterruptedException {
        try {
            for (Roster.Entry entry : entries) {
                Properties settings = NodeProperties.of(roster, entry);
                plugins.addTo(residents.node(entry).base(), settings);
                residents.node(entry).start(home, settings);
            }
            return new Readiness(
                            folder,
                            folder.pass(home),
                            roster,
                            entries.stream().map(Roster.Entry::id).collect(Collectors.toSet()))
                    .await();
        } catch (IOException | InterruptedException e) {
            Uninterrupted.run(() -> residents.stop(entries, Duration.ZERO));
            throw e;
        }
    }
}
