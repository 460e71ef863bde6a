package org.orrery.commands.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.cluster.JobState;
import org.orrery.api.cluster.JobView;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.host.Platform;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.JobFile;
import org.orrery.formats.files.NetworkFile;
import org.orrery.formats.files.Weather;
import org.orrery.simulator.Simulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "simulate",
        description = {
            "Run a job on the real engine in virtual time, with no cluster.",
            "Tasks take the time that the job states. The network file may hold load and timed faults."
        })
final class Simulate extends Subcommand {
    private static final int DEFAULT_NODES = 3;
    private static final String ESTIMATOR = "profile";

    @Mixin private JobOptions job = new JobOptions();

    @Option(
            names = "--network",
            paramLabel = "FILE",
            description =
                    "The network file. Default: "
                            + DEFAULT_NODES
                            + " equal nodes with one slot each.")
    private @Nullable Path network;

    @Option(
            names = "--scheduler",
            paramLabel = "NAME",
            description = "Default: " + Schedulers.DEFAULT + ".")
    private String scheduler = Schedulers.DEFAULT;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Decides which messages are lost or late. Default: 1.")
    private long seed = 1;

    @Override
    public Integer call() throws BadInput, IOException {
        JobFile jobFile = job.read();
        NetworkFile networkFile = network == null ? null : MakePlan.readConnected(network);
        Network nodes = networkFile == null ? plainNetwork() : networkFile.network();
        JobOptions.requirePlaceable(
                jobFile,
                nodes.nodes(),
                networkFile == null ? "; --network says what nodes there are" : "");
        Simulation simulation =
                Simulation.of(
                        new Submission(jobFile, null).job(),
                        nodes,
                        networkFile == null ? Weather.CALM : networkFile.weather(),
                        scheduler,
                        Schedulers.named(scheduler),
                        Map.of(
                                ESTIMATOR,
                                Installed.plugin(DurationEstimator.class, "estimator", ESTIMATOR)),
                        seed);

        JobView ended = simulation.job();
        Document document =
                new Document(
                        scheduler,
                        seed,
                        ended == null ? JobState.WAITING : ended.state(),
                        simulation.makespan(),
                        simulation.runs().stream()
                                .map(
                                        run ->
                                                new Row(
                                                        run.task(),
                                                        run.node(),
                                                        run.mode(),
                                                        run.start(),
                                                        run.finish(),
                                                        run.accepted()))
                                .toList(),
                        simulation.events().stream()
                                .map(event -> new Event(event.seconds(), event.text()))
                                .toList(),
                        ended == null
                                ? List.of("no mapper is left that knows the job")
                                : remarks(ended));
        orrery().answer(document, () -> text(document));
        return document.state() == JobState.DONE ? 0 : Failure.FAILED;
    }

    private static Network plainNetwork() {
        return new Network(
                IntStream.rangeClosed(1, DEFAULT_NODES)
                        .mapToObj(
                                number ->
                                        new Node(
                                                "n" + number,
                                                1,
                                                new Resources(
                                                        1, Resources.UNLIMITED_MEMORY, Map.of()),
                                                Platform.labels()))
                        .toList(),
                List.of());
    }

    private static List<String> remarks(JobView job) {
        return Stream.concat(
                        Stream.ofNullable(job.reason()),
                        job.tasks().stream()
                                .filter(task -> !Reports.remark(task).isEmpty())
                                .map(Progress::describe))
                .toList();
    }

    private static String text(Document run) {
        StringJoiner parts = new StringJoiner("\n\n");
        parts.add(
                Text.table(
                        List.of("TASK", "NODE", "START", "FINISH", ""),
                        run.tasks().stream().map(Row::cells)));
        if (!run.events().isEmpty()) {
            parts.add(
                    Text.table(
                            List.of("TIME", "EVENT"),
                            run.events().stream()
                                    .map(
                                            event ->
                                                    List.of(
                                                            Text.seconds(event.seconds()),
                                                            event.text()))));
        }
        if (!run.remarks().isEmpty()) {
            parts.add(String.join("\n", run.remarks()));
        }
        parts.add(
                switch (run.state()) {
                    case DONE ->
                            "makespan " + Text.seconds(run.makespan()) + " with " + run.scheduler();
                    case FAILED, CANCELLED -> "the job fails";
                    case WAITING, RUNNING -> "the job never ends";
                });
        return parts.toString();
    }

    /** The makespan is the time at which the last accepted attempt ends. */
    record Document(
            String scheduler,
            long seed,
            JobState state,
            double makespan,
            List<Row> tasks,
            List<Event> events,
            List<String> remarks) {}

    record Row(
            String id,
            String node,
            @Nullable String mode,
            double start,
            double finish,
            boolean accepted) {
        List<String> cells() {
            return List.of(
                    id,
                    Text.where(node, mode),
                    Text.seconds(start),
                    Text.seconds(finish),
                    accepted ? "" : "not used");
        }
    }

    record Event(double seconds, String text) {}
}
