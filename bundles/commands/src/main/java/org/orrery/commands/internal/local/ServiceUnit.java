package org.orrery.commands.internal.local;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The distribution's systemd unit, with the paths and the user of one node. */
final class ServiceUnit {
    private ServiceUnit() {}

    /** Writes it into the node's folder, and returns the file. */
    static Path write(Path home, ClusterFolder cluster, String node) throws IOException {
        Map<String, String> own =
                Map.of(
                        "/opt/orrery",
                        escaped(lasting(home)),
                        "/var/lib/orrery",
                        escaped(cluster.path()),
                        "%i",
                        node,
                        "User=orrery",
                        "User=" + System.getProperty("user.name"),
                        "#Environment=\"JAVA_HOME=",
                        "Environment=\"JAVA_HOME="
                                + escaped(Path.of(System.getProperty("java.home")))
                                        .replace("$$", "$"));
        String unit =
                Pattern.compile(
                                own.keySet().stream()
                                        .map(Pattern::quote)
                                        .collect(Collectors.joining("|")))
                        .matcher(Files.readString(home.resolve("systemd/orrery@.service")))
                        .replaceAll(
                                found ->
                                        Matcher.quoteReplacement(
                                                own.getOrDefault(found.group(), "")));
        return Files.writeString(
                cluster.nodeBase(node).resolve("orrery-" + node + ".service"), unit);
    }

    /**
     * A checkout's launcher deletes each copy of the distribution that a later build has replaced,
     * and keeps a link to the newest.
     */
    private static Path lasting(Path home) throws IOException {
        Path link = home.toAbsolutePath().resolve("../../current").normalize();
        return Files.isSymbolicLink(link) && Files.exists(link) && Files.isSameFile(link, home)
                ? link
                : home;
    }

    /** A path as it must stand between the quotes of a command line. */
    private static String escaped(Path path) {
        return path.toAbsolutePath()
                .normalize()
                .toString()
                .replaceAll("[\\\\\"]", "\\\\$0")
                .replace("\n", "\\n")
                .replaceAll("[%$]", "$0$0");
    }
}
