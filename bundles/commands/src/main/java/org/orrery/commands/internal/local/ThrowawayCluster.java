package org.orrery.commands.internal.local;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Variables;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.store.Trees;

/** A local cluster in a temporary folder, of which nothing is left once it is closed. */
public final class ThrowawayCluster implements AutoCloseable {
    /**
     * Waits for the end of its input, which comes however this JVM ends, and cleans up if that has
     * not.
     */
    private static final String REAPER =
            "read -r _; [ -d \"$2\" ] && { \"$1\" down --cluster \"$2\"; rm -rf -- \"$2\"; }";

    private static final int MAX_REVIVALS = 3;

    private final ClusterFolder folder;
    private final LocalCluster cluster;
    private final Process reaper;
    private List<Shape> shapes = List.of();
    private int revivals;

    /**
     * Makes the folder, and starts no node yet.
     *
     * @param plugins bundles that every node is to have beside the shipped ones
     */
    public ThrowawayCluster(Path home, List<Path> plugins) throws IOException {
        Path temporary =
                Variables.path(System.getenv(), "TMPDIR")
                        .orElse(Path.of(System.getProperty("java.io.tmpdir")));
        folder = new ClusterFolder(Files.createTempDirectory(temporary, "orrery-run-"));
        cluster = new LocalCluster(folder, home, new PluginFeature(plugins));
        reaper =
                LocalNode.detached(
                                "sh",
                                "-c",
                                REAPER,
                                "orrery-reaper",
                                home.resolve("bin/orrery").toString(),
                                folder.path().toString())
                        .start();
    }

    /** Starts the nodes, without consoles, and waits until they can take work. */
    public ClusterClient start(List<Shape> shapes) throws IOException, InterruptedException {
        this.shapes = shapes;
        return cluster.up(shapes, null, null, false);
    }

    /** Restarts nodes that have died, since no user can, and a task may need just that node. */
    public void revive() throws IOException, InterruptedException {
        for (Shape shape : shapes) {
            LocalNode node = new LocalNode(folder.nodeBase(shape.id()));
            if (node.process().isEmpty()) {
                if (++revivals > MAX_REVIVALS) {
                    throw Failure.noCluster(
                            (shape.id() + " keeps dying\n" + node.output()).strip());
                }
                start(shapes);
            }
        }
    }

    @Override
    public void close() throws IOException {
        Uninterrupted.run(
                () -> {
                    if (folder.roster().isPresent()) {
                        new Residents(folder).down(null, Duration.ZERO);
                    }
                    Trees.deleteRecursively(folder.path());
                    reaper.getOutputStream().close();
                    reaper.waitFor();
                });
    }
}
