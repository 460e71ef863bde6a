package org.orrery.commands.internal.cluster;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.local.ExternalBroker;
import org.orrery.commands.internal.local.LinkProfiles;
import org.orrery.commands.internal.local.LocalCluster;
import org.orrery.commands.internal.local.Outpost;
import org.orrery.commands.internal.options.ShapeOptions;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.commands.internal.text.ClusterReports;
import org.orrery.formats.files.BadInput;
import org.orrery.protocol.cluster.ClusterView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code up}. */
@Command(
        name = "up",
        description = {
            "Start local nodes, a Karaf process each.",
            "Run it again to restart those that have died. Where nodes have joined by invitation, it starts those."
        })
public final class Up extends Subcommand {
    @Mixin private ShapeOptions shape = new ShapeOptions();

    @Option(
            names = "--broker",
            paramLabel = "URL",
            description = {
                "Use this MQTT broker, tcp://HOST:PORT, and not the embedded one. Its login comes from"
                        + " $ORRERY_BROKER_USER and $ORRERY_BROKER_PASSWORD, or from the URL.",
                "The cluster keeps its broker until you name another, or 'embedded'."
            })
    private @Nullable String broker;

    @Option(
            names = "--link-profile",
            paramLabel = "PROFILE",
            description = "The link profile: lan or radio. The cluster keeps it.")
    private @Nullable String profile;

    @Override
    public Integer call() throws BadInput, IOException, InterruptedException {
        if (orrery().isInNode()) {
            return handOver();
        }

        Path home = orrery().caller().home();
        if (orrery().cluster().isDeployed()) {
            return startJoined(new Outpost(orrery().cluster(), home));
        }
        LocalCluster cluster = new LocalCluster(orrery().cluster(), home);
        ClusterView status =
                cluster.up(
                                shape.shapes(cluster.shapes(), orrery()),
                                externalBroker(cluster),
                                profile == null ? null : new LinkProfiles(home).require(profile),
                                true)
                        .status();
        orrery().answer(status, () -> ClusterReports.cluster(status));
        return 0;
    }

    private int startJoined(Outpost outpost) throws IOException, InterruptedException {
        if (shape.isGiven() || broker != null || profile != null) {
            throw Failure.badInput(
                    "the nodes of "
                            + orrery().cluster().path()
                            + " come from invitations, so 'up' takes no options there");
        }
        if (outpost.nodes().isEmpty()) {
            throw Failure.badInput(
                    "no node has joined in "
                            + orrery().cluster().path()
                            + "; 'orrery join FILE' makes one");
        }
        for (Outpost.Resident node : outpost.nodes()) {
            orrery().note(Join.describe(outpost.start(node.peer().node())));
        }
        ClusterView status = orrery().connect().status();
        orrery().answer(status, () -> ClusterReports.cluster(status));
        return 0;
    }

    private @Nullable ExternalBroker externalBroker(LocalCluster cluster) throws IOException {
        if (broker == null) {
            return cluster.externalBroker();
        }
        return broker.equals("embedded") ? null : ExternalBroker.parse(broker, System.getenv());
    }
}
