package org.orrery.commands.internal.local;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.orrery.authority.Authority;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Variables;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.formats.files.FileFaults;
import org.orrery.formats.wire.Json;
import org.orrery.security.Papers;
import org.orrery.security.PrivateFiles;
import org.orrery.security.Roll;

/** The folder that holds a cluster's addresses and credentials, and its local nodes. */
public record ClusterFolder(Path path) {
    private static final String ROSTER = "cluster.json";

    public ClusterFolder {
        path = path.toAbsolutePath();
    }

    /** The cluster that is meant when none is named. */
    public static ClusterFolder usersOwn() {
        return new ClusterFolder(
                Variables.path(System.getenv(), "HOME")
                        .orElse(Path.of(System.getProperty("user.home")))
                        .resolve(".orrery/cluster"));
    }

    /** Reaches the cluster's mapper, and waits at most {@code patience} for a takeover. */
    public ClusterClient connect(Path home, Duration patience)
            throws IOException, InterruptedException {
        FolderPass pass = pass(home);
        try {
            return ClusterClient.connect(pass, patience);
        } catch (Failure e) {
            throw e.isOutOfReach()
                    ? Failure.noCluster(
                            "the cluster of "
                                    + path
                                    + " is out of reach: "
                                    + e.getMessage()
                                    + (isDeployed()
                                            ? "; 'orrery doctor' looks into it"
                                            : "; 'orrery up' starts it"))
                    : e;
        }
    }

    /**
     * The way in by this folder's own credential, or failing that by one of its nodes'.
     *
     * @param home the distribution
     */
    public FolderPass pass(Path home) throws IOException {
        Roster roster = requireRoster();
        List<Path> nodes = roster.nodes().stream().map(node -> credentialsOf(node.id())).toList();
        try {
            return new FolderPass(ownCredentials(roster), nodes, new LinkProfiles(home));
        } catch (Failure e) {
            throw e;
        } catch (IOException e) {
            throw Failure.noCluster(
                    "the cluster's credential cannot be read: " + FileFaults.cause(e));
        }
    }

    /** The mission file of this name that a feature has brought to one of its nodes. */
    public Optional<Path> installedMission(String name) throws IOException {
        return roster().stream()
                .flatMap(roster -> roster.nodes().stream())
                .map(node -> nodeBase(node.id()).resolve(Path.of("missions", name, "mission.yaml")))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** Whether it holds a cluster. */
    public boolean exists() {
        return Files.exists(path.resolve(ROSTER));
    }

    /** Whether it was made by {@code init} or {@code join}, and not by {@code up}. */
    public boolean isDeployed() throws IOException {
        return roster().filter(Roster::deployed).isPresent();
    }

    /** As {@link #lock}, in a folder that must hold the cluster's authority. */
    public Closeable lockAuthority() throws IOException {
        requireRoster();
        if (!Authority.isIn(path)) {
            throw Failure.badInput(
                    path
                            + " does not hold the cluster's authority; do this where 'orrery init' was run");
        }
        return lock();
    }

    /**
     * The cluster's authority, which changes nothing unless it is {@linkplain #lockAuthority
     * locked}.
     */
    public Authority authority() throws IOException {
        return Authority.open(path);
    }

    /** Makes it the folder of a new cluster on separate machines. */
    public Authority found(Roll first) throws IOException {
        create();
        Closeable lock = lock();
        try (lock) {
            if (roster().isPresent()) {
                throw Failure.badInput(
                        path + " holds a cluster already; name another folder with --cluster");
            }
            Authority authority = Authority.found(path, first);
            write(Roster.deployed(List.of()));
            return authority;
        }
    }

    Optional<Roster> roster() throws IOException {
        Path file = path.resolve(ROSTER);
        try {
            return Files.exists(file)
                    ? Optional.of(
                            Json.readVersioned(
                                    file, Files.readAllBytes(file), Roster.FORMAT, Roster.class))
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
                                                + "; 'orrery up' starts one here, and 'orrery init' or 'orrery join' one on several machines"));
    }

    void write(Roster roster) throws IOException {
        PrivateFiles.write(path.resolve(ROSTER), Json.pretty(roster) + "\n");
    }

    void forgetRoster() throws IOException {
        Files.deleteIfExists(path.resolve(ROSTER));
    }

    /** Makes the folder if need be. What it holds of nodes is for its owner alone. */
    void create() throws IOException {
        try {
            PrivateFiles.folder(path.resolve("nodes"));
        } catch (FileSystemException e) {
            throw Failure.badInput(path + " cannot be a cluster's folder: " + FileFaults.cause(e));
        }
    }

    /** Keeps other commands from starting, stopping or inviting nodes until it is closed. */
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

    /** Where the credential is that commands in this folder go by. */
    Path ownCredentials(Roster roster) {
        return Papers.areIn(path) || roster.nodes().isEmpty()
                ? path
                : credentialsOf(roster.nodes().get(0).id());
    }

    Path credentialsOf(String node) {
        return nodeBase(node).resolve("credentials");
    }

    Path nodeBase(String id) {
        return path.resolve("nodes").resolve(id);
    }
}
