package org.orrery.commands.internal.cluster;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.orrery.authority.Authority;
import org.orrery.authority.MosquittoFolder;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Ports;
import org.orrery.commands.internal.local.ClusterFolder;
import org.orrery.commands.internal.local.LinkProfiles;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.security.Credentials;
import org.orrery.security.Hosts;
import org.orrery.security.Roll;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command {@code init}. */
@Command(
        name = "init",
        description = {
            "Found a cluster for separate machines: make its folder and its authority.",
            "Nodes come from 'invite' and 'join'. In a folder that has a cluster, it changes the link profile."
        })
public final class Init extends Subcommand {
    private static final int MQTT_TLS_PORT = 8883;
    private static final Pattern BROKER =
            Pattern.compile(
                    "(?:(?:ssl|mqtts)://)?(\\[.*]|[^:/@]+|[^/@]*:[^/@]*:[^/@]*)(?::(\\d{1,5}))?");

    @Option(
            names = "--link-profile",
            paramLabel = "PROFILE",
            description = "Periods and patience for the links: lan or radio. Default: lan.")
    private @Nullable String profile;

    @Option(
            names = "--broker",
            paramLabel = "HOST[:PORT]",
            description =
                    "Use Mosquitto there, over TLS, and no embedded brokers. Its settings are written to mosquitto/ in the cluster's folder.")
    private @Nullable String broker;

    @Override
    public Integer call() throws IOException, InterruptedException {
        ClusterFolder folder = orrery().cluster();
        String links =
                new LinkProfiles(orrery().caller().home())
                        .require(Objects.requireNonNullElse(profile, LinkProfiles.LAN));
        if (folder.isDeployed() && profile != null && broker == null) {
            return changeProfile(folder, links);
        }
        Authority authority = folder.found(Roll.first(links).withLinks(links, brokerUrl()));
        MosquittoFolder.update(authority, folder.path());
        orrery().answer(
                        document(folder),
                        () ->
                                "founded a cluster in "
                                        + folder.path()
                                        + ", on the link profile "
                                        + links
                                        + "\nnext: orrery invite NAME --role candidate --address HOST");
        return 0;
    }

    private int changeProfile(ClusterFolder folder, String links)
            throws IOException, InterruptedException {
        Closeable lock = folder.lockAuthority();
        try (lock) {
            folder.authority().amend(roll -> roll.withLinks(links, roll.broker()));
        }
        try {
            folder.connect(orrery().caller().home(), Duration.ZERO);
        } catch (Failure outOfReach) {
            orrery().note(
                            "no mapper has been told yet; any later command in this folder does that");
        }
        orrery().answer(
                        document(folder),
                        () ->
                                "the link profile is now "
                                        + links
                                        + "; restart every node to take it up");
        return 0;
    }

    private @Nullable String brokerUrl() throws Failure {
        if (broker == null) {
            return null;
        }
        Matcher parts = BROKER.matcher(broker);
        if (parts.matches()) {
            int port = parts.group(2) == null ? MQTT_TLS_PORT : Integer.parseInt(parts.group(2));
            Optional<String> host = Hosts.parse(parts.group(1));
            if (host.isPresent() && port > 0 && port <= Ports.LAST) {
                return "ssl://" + host.get() + ":" + port;
            }
        }
        // Not quoted: it may hold a password.
        throw Failure.badInput(
                "--broker must look like HOST, HOST:PORT or [IPV6]:PORT; nodes reach it over TLS, with no login");
    }

    private Document document(ClusterFolder folder) throws IOException {
        Credentials own = folder.pass(orrery().caller().home()).credentials();
        return new Document(
                own.cluster(),
                folder.path().toString(),
                own.roll().linkProfile(),
                own.roll().broker());
    }

    record Document(String cluster, String folder, String linkProfile, @Nullable String broker) {}
}
