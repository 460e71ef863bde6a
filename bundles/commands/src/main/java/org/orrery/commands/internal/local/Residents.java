package org.orrery.commands.internal.local;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.base.Failure;
import org.orrery.protocol.cluster.NodeView;

/**
 * The nodes in a cluster's folder as processes, whether {@code up} or an invitation has put them
 * there.
 */
public final class Residents {
    private static final Duration NODE_GRACE = Duration.ofSeconds(5);

    /** A small board stops slowly, and systemd would take a kill for a crash, and undo it. */
    private static final Duration BOARD_GRACE = Duration.ofSeconds(60);

    private final ClusterFolder folder;

    public Residents(ClusterFolder folder) {
        this.folder = folder;
    }

    /**
     * Stops nodes with their tasks.
     *
     * @param only null for all
     */
    public void down(@Nullable String only) throws IOException, InterruptedException {
        down(only, folder.isDeployed() ? BOARD_GRACE : NODE_GRACE);
    }

    /** The nodes that {@link #down} stops, as they are afterwards. */
    public List<Stopped> asStopped(@Nullable String only) throws IOException {
        List<Stopped> nodes = new ArrayList<>();
        for (Roster.Entry entry : chosen(only)) {
            nodes.add(
                    new Stopped(
                            entry.id(),
                            NodeView.State.LOST,
                            entry.nearby().urls().get(0),
                            node(entry).lastPid()));
        }
        return nodes;
    }

    /** Whether this command runs in one of those, and so could not see {@link #down} through. */
    public boolean includeThisProcess(@Nullable String only) throws IOException {
        for (Roster.Entry entry : chosen(only)) {
            if (node(entry).process().equals(Optional.of(ProcessHandle.current()))) {
                return true;
            }
        }
        return false;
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

    /**
     * The client of a node's console.
     *
     * @param home the distribution
     * @param id null for the first node that runs
     * @param command empty for a prompt
     */
    public ProcessBuilder console(Path home, @Nullable String id, List<String> command)
            throws IOException {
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

    void down(@Nullable String only, Duration grace) throws IOException, InterruptedException {
        folder.requireRoster();
        Closeable lock = folder.lock();
        try (lock) {
            stop(chosen(only), grace);
        }
    }

    void stop(List<Roster.Entry> entries, Duration grace) throws IOException, InterruptedException {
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

    Set<String> running(Roster roster) throws IOException {
        Set<String> running = new LinkedHashSet<>();
        for (Roster.Entry entry : roster.nodes()) {
            if (node(entry).process().isPresent()) {
                running.add(entry.id());
            }
        }
        return running;
    }

    LocalNode node(Roster.Entry entry) {
        return new LocalNode(folder.nodeBase(entry.id()));
    }

    private List<Roster.Entry> chosen(@Nullable String only) throws IOException {
        Roster roster = folder.requireRoster();
        return only == null ? roster.nodes() : List.of(roster.require(only));
    }

    /** A node that does not run, with the address and the pid that it had. */
    public record Stopped(String id, NodeView.State state, String url, long pid) {}
}
