package org.orrery.commands.internal.offline;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.options.JobOptions;
import org.orrery.commands.internal.options.PackedJob;
import org.orrery.commands.internal.options.ReportOption;
import org.orrery.commands.internal.options.Schedulers;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.commands.internal.text.JobReports;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Setting;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.formats.files.kinds.MissionFile;
import org.orrery.formats.files.kinds.UserFile;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.simulator.Simulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code simulate}. */
@Command(
        name = "simulate",
        description = {
            "Run a job or a mission on the real engine in virtual time, with no cluster.",
            "Tasks take the time that the file states. The network file may hold load and timed faults."
        })
public final class Simulate extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "The job or mission file, in YAML or JSON.")
    private Path file = Path.of("");

    @Mixin private JobOptions.Overrides overrides = new JobOptions.Overrides();

    @Option(
            names = "--network",
            paramLabel = "FILE",
            description =
                    "The network file. Default: the mission's own, or "
                            + Stage.DEFAULT_NODES
                            + " equal nodes with one slot each.")
    private @Nullable Path network;

    @Option(
            names = "--scheduler",
            paramLabel = "NAME",
            description =
                    "Default: that of --plugin, the mission's own, or " + Schedulers.DEFAULT + ".")
    private @Nullable String scheduler;

    @Mixin private Schedulers schedulers = new Schedulers();
    @Mixin private ReportOption report = new ReportOption();

    @Option(
            names = "--seed",
            paramLabel = "N",
            description =
                    "Decides which messages are lost or late, and what a mission detects. Default: "
                            + BudgetOptions.USUAL_SEED
                            + ".")
    private long seed = BudgetOptions.USUAL_SEED;

    @Option(
            names = "--sweep",
            paramLabel = "KEY=A,B",
            description = "Simulate a mission once for each of these values of a parameter.")
    private @Nullable String sweep;

    @Override
    public Integer call() throws BadInput, IOException, InterruptedException {
        report.requireWritable(file, network);
        if (sweep != null && report.isGiven()) {
            throw Failure.badInput("--report shows one simulation, so it cannot go with --sweep");
        }
        if (sweep != null) {
            Sweep swept = sweep(sweep);
            orrery().answer(swept, swept::text);
            return 0;
        }
        UserFile read = orrery().remarked(file, UserFile.read(file, overrides.values()));
        if (read instanceof MissionFile mission) {
            SimulatedMission.Flight flight = prepare(mission).fly();
            SimulatedMission flown = flight.summary();
            report.write(orrery(), () -> Charts.of(flown, flight.simulation()));
            orrery().answer(flown, flown::text);
            return 0;
        }
        if (!(read instanceof JobFile job)) {
            throw new BadInput(file + ": only a job file or a mission file can be simulated");
        }
        return run(job, stage(network, Schedulers.DEFAULT));
    }

    private Sweep sweep(String setting) throws BadInput, IOException, InterruptedException {
        Setting swept = Setting.parse(setting, "--sweep takes KEY=VALUE,VALUE,...");
        Map<String, SimulatedMission.Prepared> simulations = new LinkedHashMap<>();
        for (String value : swept.value().split(",", -1)) {
            Map<String, String> values = overrides.values();
            values.put(swept.key(), value);
            simulations.put(value, prepare(MissionFile.read(file, values)));
        }
        return Sweep.of(swept.key(), simulations);
    }

    private SimulatedMission.Prepared prepare(MissionFile mission) throws BadInput, IOException {
        String own = Objects.requireNonNullElse(mission.mission().scheduler(), Schedulers.DEFAULT);
        return SimulatedMission.prepare(
                file,
                mission,
                stage(network != null ? network : mission.network().orElse(null), own));
    }

    private Stage stage(@Nullable Path nodes, String usualScheduler) throws BadInput, Failure {
        schedulers.requireOneInEachJar();
        String name = schedulers.choose(scheduler).orElse(usualScheduler);
        return Stage.of(nodes, name, schedulers.named(name), seed, orrery());
    }

    private int run(JobFile jobFile, Stage stage) throws BadInput, IOException {
        stage.requirePlaceable(jobFile);
        jobFile.requireHeap(Simulation.heapBytes(jobFile.job()));
        Simulation simulation =
                Simulation.of(
                        PackedJob.of(jobFile).job(),
                        stage.network(),
                        stage.weather(),
                        stage.scheduler(),
                        stage.planner(),
                        stage.estimators(),
                        seed);
        JobView ended = simulation.job();
        if (ended != null) {
            report.write(orrery(), () -> Charts.of(ended, simulation, stage.scheduler()));
        } else if (report.isGiven()) {
            orrery().note("there is no report, since no mapper is left that knows the job");
        }
        Document document =
                new Document(
                        stage.scheduler(),
                        seed,
                        ended == null ? JobState.WAITING : ended.state(),
                        simulation.makespan(),
                        simulation.runs().stream()
                                .map(
                                        run ->
                                                new Row(
                                                        run.task(),
                                                        run.node(),
                                                        run.nodes(),
                                                        run.mode(),
                                                        run.start(),
                                                        run.finish(),
                                                        run.accepted()))
                                .toList(),
                        simulation.events(),
                        ended == null
                                ? List.of("no mapper is left that knows the job")
                                : remarks(ended));
        orrery().answer(document, () -> text(document));
        return document.state() == JobState.DONE ? 0 : Failure.FAILED;
    }

    private static List<String> remarks(JobView job) {
        return Stream.concat(
                        Stream.ofNullable(job.reason()),
                        job.tasks().stream()
                                .filter(task -> !JobReports.remark(task).isEmpty())
                                .map(JobReports::describe))
                .toList();
    }

    private static String text(Document run) {
        StringJoiner parts = new StringJoiner("\n\n");
        parts.add(
                Text.table(
                        List.of("TASK", "NODE", "START", "FINISH", ""),
                        run.tasks().stream().map(Row::cells)));
        if (!run.events().isEmpty()) {
            parts.add(timeline(run.events()));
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

    static String timeline(List<Simulation.Event> events) {
        return Text.table(
                List.of("TIME", "EVENT"),
                events.stream().map(event -> List.of(Text.seconds(event.seconds()), event.text())));
    }

    /** The makespan is the time at which the last accepted attempt ends. */
    record Document(
            String scheduler,
            long seed,
            JobState state,
            double makespan,
            List<Row> tasks,
            List<Simulation.Event> events,
            List<String> remarks) {}

    /** One member's part in an attempt. Its nodes are all the members, in rank order. */
    record Row(
            String id,
            String node,
            List<String> nodes,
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
}
