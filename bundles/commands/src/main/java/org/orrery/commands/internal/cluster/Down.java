package org.orrery.commands.internal.cluster;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.local.Deputy;
import org.orrery.commands.internal.local.Residents;
import org.orrery.commands.internal.shell.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command {@code down}. */
@Command(
        name = "down",
        description = {
            "Stop the local nodes, and every task on them.",
            "The cluster's folder stays, for another 'up'."
        })
public final class Down extends Subcommand {
    @Option(names = "--node", paramLabel = "NODE", description = "Only this one.")
    private @Nullable String node;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Residents residents = new Residents(orrery().cluster());
        if (residents.includeThisProcess(node)) {
            orrery().answer(
                            new Document(null, null, residents.asStopped(node)),
                            () -> (node == null ? "the cluster" : node) + " is stopping");
            new Deputy(orrery().caller()).start(words());
            return 0;
        }
        if (orrery().isInNode()) {
            return handOver();
        }
        residents.down(node);
        List<Residents.Stopped> stopped = residents.asStopped(node);
        orrery().answer(
                        new Document(null, null, stopped),
                        () -> Text.count(stopped.size(), "node") + " down");
        return 0;
    }

    /** A status of the nodes that were stopped, among which there is no mapper. */
    record Document(
            @Nullable String mapper, @Nullable String scheduler, List<Residents.Stopped> nodes) {}
}
