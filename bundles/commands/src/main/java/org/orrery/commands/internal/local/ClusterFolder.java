package org.orrery.commands.internal.local;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.orrery.commands.internal.Failure;
import org.orrery.commands.internal.Text;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.formats.wire.Json;
import org.orrery.security.Credentials;

/** The folder that holds a cluster's addresses and credentials, and its local nodes. */
public record ClusterFolder(Path path) {
    private static final String ROSTER = "cluster.json";

    public ClusterFolder {
        path = path.toAbsolutePath();
    }

    /** The cluster that is meant when none is named. */
    public static ClusterFolder usersOwn() {
        return new ClusterFolder(
                Path.of(
                        Objects.requireNonNullElse(
                                System.getenv("HOME"), System.getProperty("user.home")),
                        ".orrery",
                        "cluster"));
    }

    /** Reaches the cluster's mapper, and waits at most {@code patience} for a takeover. */
    public ClusterClient connect(Duration patience) throws IOException, InterruptedException {
        Supplier<List<String>> urls = candidateUrls(requireRoster());
        Credentials credentials;
        try {
            credentials = Credentials.read(path);
        } catch (IOException e) {
            throw Failure.noCluster("the cluster's credential cannot be read: " + Text.cause(e));
        }
        try {
            return ClusterClient.connect(urls, credentials, patience);
        } catch (Failure e) {
            throw Failure.noCluster(
                    "the cluster of "
                            + path
                            + " is out of reach: "
                            + e.getMessage()
                            + "; 'orrery up' starts it");
        }
    }

    /** The candidates' addresses as they are at each call, since a restart may move a node. */
    Supplier<List<String>> candidateUrls(Roster known) {
        return () -> {
            try {
                return roster().orElse(known).candidateUrls();
            } catch (IOException unreadable) {
                return known.candidateUrls();
            }
        };
    }

    Optional<Roster> roster() throws IOException {
        Path file = path.resolve(ROSTER);
        try {
            return Files.exists(file)
                    ? Optional.of(Json.read(Files.newInputStream(file), Roster.class))
                    : Optional.empty();
        } catch (Json.Malformed e) {
            throw Failure.badInput(file + " cannot be read: " + e.getMessage());
        }
    }

    Roster requireRoster() throws IOException {
        return roster().orElseThrow(
                        () ->
                                Failure.noCluster(
                                        "there is no cluster in "
                                                + path
                                                + "; 'orrery up' starts one"));
    }

    void write(Roster roster) throws IOException {
        Path draft = Files.writeString(path.resolve(ROSTER + ".new"), Json.pretty(roster) + "\n");
        Files.move(draft, path.resolve(ROSTER), StandardCopyOption.ATOMIC_MOVE);
    }

    void forgetRoster() throws IOException {
        Files.deleteIfExists(path.resolve(ROSTER));
    }

    /** Makes the folder if need be. What it holds of nodes is for its owner alone. */
    void create() throws IOException {
        try {
            Files.createDirectories(path);
            Files.createDirectories(
                    path.resolve("nodes"),
                    PosixFilePermissions.asFileAttribute(
                            PosixFilePermissions.fromString("rwx------")));
        } catch (FileSystemException e) {
            throw Failure.badInput(path + " cannot be a cluster's folder: " + Text.cause(e));
        }
    }

    /** Keeps other commands from starting or stopping nodes until it is closed. */
    Closeable lock() throws IOException {
        FileChannel file =
                FileChannel.open(
                        path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            file.lock();
            return file;
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    Path nodeBase(String id) {
        return path.resolve("nodes").resolve(id);
    }
}
