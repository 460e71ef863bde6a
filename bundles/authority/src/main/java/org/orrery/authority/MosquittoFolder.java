package org.orrery.authority;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;
import org.orrery.security.Papers;
import org.orrery.security.PrivateFiles;

/**
 * The settings with which Mosquitto admits and limits a cluster's members as the embedded broker
 * does.
 */
public final class MosquittoFolder {
    /** The name of the broker's own credential. */
    public static final String NAME = "mosquitto";

    /**
     * Mosquitto cannot allow all but one tree of topics, so missions get this one. It enforces that
     * in silence, so the MQTT transport knows the tree too.
     */
    public static final String OUTSIDE_TOPICS = "data/#";

    private static final String SETTINGS = "mosquitto.conf";

    private MosquittoFolder() {}

    /**
     * Brings {@code mosquitto/} in a cluster's folder up to date with its members, if it has an
     * external broker with TLS. {@code mosquitto.conf} is written only if it is missing or the
     * broker has moved, so that its owner may add to it.
     */
    public static Optional<Path> update(Authority authority, Path cluster) throws IOException {
        String url = authority.roll().broker();
        if (url == null || !url.startsWith("ssl://")) {
            return Optional.empty();
        }
        URI broker = URI.create(url);
        Path folder = PrivateFiles.folder(cluster.resolve(NAME));
        if (!Papers.areIn(folder)
                || authority.members().stream().noneMatch(each -> each.role() == Role.BROKER)) {
            PrivateFiles.write(
                    folder.resolve(Papers.CREDENTIAL),
                    authority.issue(NAME, Role.BROKER, List.of(broker.getHost())).credential());
        }
        PrivateFiles.write(folder.resolve(Papers.AUTHORITY), authority.certificatePem());
        PrivateFiles.write(folder.resolve("revoked.pem"), authority.revocationsPem());
        PrivateFiles.write(folder.resolve("acl"), acl(authority.clusterId(), authority.members()));
        Path settings = folder.resolve(SETTINGS);
        String listener = "listener " + broker.getPort();
        if (!Files.exists(settings)
                || Files.readAllLines(settings).stream()
                        .noneMatch(line -> (line + " ").startsWith(listener + " "))) {
            PrivateFiles.write(
                    settings,
                    template()
                            .replace("listener PORT", listener)
                            .replace("user USER", "user " + System.getProperty("user.name")));
        }
        return Optional.of(folder);
    }

    private static String acl(String cluster, List<Badge> members) {
        StringBuilder text =
                new StringBuilder("# Rewritten by each 'orrery invite' and 'orrery revoke'.\n");
        String prefix = "orrery/" + cluster + "/";
        for (Badge member : members) {
            Role role = member.role();
            if (role == Role.BROKER) {
                continue;
            }
            String name = URLEncoder.encode(member.name(), UTF_8);
            text.append("\nuser " + name + "\n");
            text.append(
                    "topic "
                            + (role.publishesOutside() ? "readwrite " : "read ")
                            + OUTSIDE_TOPICS
                            + "\n");
            if (role.hearsCluster()) {
                text.append("topic read " + prefix + "#\n");
            }
            role.topics()
                    .forEach(
                            topic ->
                                    text.append(
                                            "topic write " + prefix + topic + "/" + name + "\n"));
        }
        return text.toString();
    }

    private static String template() throws IOException {
        try (InputStream in = MosquittoFolder.class.getResourceAsStream(SETTINGS)) {
            return new String(requireNonNull(in).readAllBytes(), UTF_8);
        }
    }
}
