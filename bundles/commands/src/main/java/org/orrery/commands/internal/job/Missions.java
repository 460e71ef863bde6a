package org.orrery.commands.internal.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.options.JobOptions;
import org.orrery.commands.internal.options.PackedJob;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.commands.internal.text.MissionReports;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.formats.files.kinds.MissionFile;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.cluster.NodeView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code mission}. */
@Command(
        name = "mission",
        description =
                "Start, stop, list or trigger missions: pipelines that run as their sensors deliver.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            Missions.Start.class,
            Missions.Stop.class,
            Missions.Show.class,
            Missions.Trigger.class
        })
public final class Missions extends Subcommand {
    @Override
    public Integer call() throws Failure {
        throw Failure.badInput("say start, stop, list or trigger (see 'orrery mission --help')");
    }

    @Command(
            name = "start",
            description = {
                "Start a mission, and return once two nodes have it.",
                "A mission of the same name is changed, and keeps its buffers."
            })
    static final class Start extends Subcommand {
        @Parameters(
                paramLabel = "FILE",
                description =
                        "The mission file, in YAML or JSON; or the name of one that a feature has brought to a node on this machine.")
        private Path file = Path.of("");

        @Mixin private JobOptions.Overrides overrides = new JobOptions.Overrides();

        @Override
        public Integer call() throws BadInput, IOException, InterruptedException {
            MissionFile read = MissionFile.read(locate(), overrides.values());
            for (JobFile job : read.jobs().values()) {
                job.requireRunnable();
            }
            Map<String, PackedJob> packed = PackedJob.of(read);
            ClusterClient cluster = orrery().connect();
            read.requireNodes(cluster.status().nodes().stream().map(NodeView::id).toList());
            MissionView started =
                    cluster.missions()
                            .start(
                                    read.mission(),
                                    PackedJob.jobs(packed),
                                    packed.values().stream()
                                            .flatMap(each -> each.parcels().stream())
                                            .toList());
            read.jobs()
                    .values()
                    .forEach(each -> Misfits.of(each, cluster.status()).forEach(orrery()::note));
            orrery().answer(started, () -> MissionReports.started(read.mission()));
            return 0;
        }

        private Path locate() throws IOException {
            String name = String.valueOf(file.getFileName());
            return Files.isRegularFile(file)
                            || !file.equals(orrery().caller().directory().resolve(name))
                    ? file
                    : orrery().cluster().installedMission(name).orElse(file);
        }
    }

    @Command(
            name = "stop",
            description =
                    "Stop a mission, and cancel its runs. Its buffers are kept for its next start.")
    static final class Stop extends Subcommand {
        @Parameters(paramLabel = "MISSION", description = "The mission's name.")
        private String name = "";

        @Option(names = "--discard", description = "Delete its items and its files as well.")
        private boolean discard;

        @Override
        public Integer call() throws IOException, InterruptedException {
            MissionView stopped = orrery().connect().missions().stop(name, discard);
            long kept = stopped.buffers().stream().mapToLong(MissionView.BufferView::items).sum();
            orrery().answer(
                            stopped,
                            () ->
                                    "mission "
                                            + name
                                            + " is "
                                            + Text.word(stopped.state())
                                            + (kept == 0
                                                    ? ""
                                                    : ", and keeps " + Text.count(kept, "item")));
            return 0;
        }
    }

    @Command(
            name = "list",
            description = "Show each mission's runs, response times, missed deadlines and buffers.")
    static final class Show extends Subcommand {
        @Override
        public Integer call() throws IOException, InterruptedException {
            List<MissionView> missions = orrery().connect().missions().all();
            orrery().answer(
                            new ApiBodies.Missions(missions),
                            () ->
                                    missions.isEmpty()
                                            ? "no missions"
                                            : missions.stream()
                                                    .map(MissionReports::mission)
                                                    .collect(Collectors.joining("\n\n")));
            return 0;
        }
    }

    @Command(
            name = "trigger",
            description = "Raise an event in a mission, and return once two nodes know of it.")
    static final class Trigger extends Subcommand {
        @Parameters(index = "0", paramLabel = "MISSION", description = "The mission's name.")
        private String name = "";

        @Parameters(
                index = "1",
                paramLabel = "EVENT",
                description = "As in an application's 'start'.")
        private String event = "";

        @Override
        public Integer call() throws IOException, InterruptedException {
            MissionView mission = orrery().connect().missions().trigger(name, event);
            orrery().answer(mission, () -> "raised " + event + " in " + name);
            return 0;
        }
    }
}
