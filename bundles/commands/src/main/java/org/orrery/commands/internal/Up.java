package org.orrery.commands.internal;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.orrery.api.cluster.ClusterView;
import org.orrery.commands.internal.local.ExternalBroker;
import org.orrery.commands.internal.local.LocalCluster;
import org.orrery.formats.files.BadInput;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "up",
        description = {
            "Start local nodes, a Karaf process each.",
            "Run it again to restart those that have died."
        })
final class Up extends Subcommand {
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

    @Override
    public Integer call() throws BadInput, IOException, InterruptedException {

        LocalCluster cluster = new LocalCluster(orrery().cluster(), orrery().caller().home());
        ClusterView status =
                cluster.up(shape.shapes(cluster.shapes()), externalBroker(cluster), true).status();
        if (cluster.candidates().size() == 1 && status.nodes().size() > 1) {
            orrery().note(
                            "only "
                                    + status.mapper()
                                    + " can be the mapper until the cluster has been down and up");
        }
        orrery().answer(status, () -> Reports.cluster(status));
        return 0;
    }

    private @Nullable ExternalBroker externalBroker(LocalCluster cluster) throws IOException {
        if (broker == null) {
            return cluster.externalBroker();
        }
        return broker.equals("embedded") ? null : ExternalBroker.parse(broker, System.getenv());
    }
}
