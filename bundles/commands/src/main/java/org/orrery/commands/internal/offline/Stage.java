package org.orrery.commands.internal.offline;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.host.Platform;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.api.plan.Scheduler;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.options.Installed;
import org.orrery.commands.internal.options.JobOptions;
import org.orrery.commands.internal.options.Networks;
import org.orrery.commands.internal.shell.Invocation;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Weather;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.formats.files.kinds.NetworkFile;

/** What a job or a mission is simulated on, whichever it is. */
record Stage(
        Network network,
        Weather weather,
        boolean isDefault,
        String scheduler,
        Scheduler planner,
        long seed) {
    static final int DEFAULT_NODES = 3;
    private static final String ESTIMATOR = "profile";

    /** With no network file, that is a few equal nodes with one slot each. */
    static Stage of(
            @Nullable Path network,
            String scheduler,
            Scheduler planner,
            long seed,
            Invocation orrery)
            throws BadInput {
        if (network != null) {
            NetworkFile file = Networks.read(network, orrery);
            return new Stage(
                    Networks.connected(file, orrery::note),
                    file.weather(),
                    false,
                    scheduler,
                    planner,
                    seed);
        }
        List<Node> nodes =
                IntStream.rangeClosed(1, DEFAULT_NODES)
                        .mapToObj(
                                number ->
                                        new Node(
                                                "n" + number,
                                                1,
                                                new Resources(
                                                        1, Resources.UNLIMITED_MEMORY, Map.of()),
                                                Platform.labels()))
                        .toList();
        return new Stage(
                new Network(nodes, List.of()), Weather.CALM, true, scheduler, planner, seed);
    }

    void requirePlaceable(JobFile job) throws BadInput {
        JobOptions.requirePlaceable(
                job, network.nodes(), isDefault ? "; --network says what nodes there are" : "");
    }

    Map<String, DurationEstimator> estimators() throws Failure {
        return Map.of(ESTIMATOR, Installed.plugin(DurationEstimator.class, "estimator", ESTIMATOR));
    }
}
