package org.orrery.commands.internal.offline;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Job;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.options.JobOptions;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Origin;
import org.orrery.formats.files.Series;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.formats.files.kinds.MissionFile;
import org.orrery.formats.files.kinds.NetworkFile;
import org.orrery.formats.files.kinds.ProfileFile;
import org.orrery.formats.files.kinds.TraceFile;
import org.orrery.formats.files.kinds.UserFile;
import org.orrery.protocol.mission.Mission;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The command {@code check}. */
@Command(
        name = "check",
        description =
                "Read a job, mission, network, profile or trace file, and say what is wrong with it or what it holds.")
public final class Check extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "The file: YAML or JSON, or a trace in CSV.")
    private Path file = Path.of("");

    @Mixin private JobOptions.Overrides overrides = new JobOptions.Overrides();

    @Override
    public Integer call() throws BadInput, IOException {
        if (TraceFile.isNamedAsOne(file)) {
            checkTrace();
            return 0;
        }
        UserFile read = orrery().remarked(file, UserFile.read(file, overrides.values()));
        String format = read.origin().map(Origin::format).orElse(null);
        String named = file + (format == null ? "" : " (" + format + ")");
        if (read instanceof JobFile jobFile) {
            describe(jobFile, named, format);
        } else if (read instanceof MissionFile missionFile) {
            Mission mission = missionFile.mission();
            orrery().answer(
                            new MissionFacts(
                                    "mission",
                                    mission.name(),
                                    mission.applications().size(),
                                    mission.buffers().size()),
                            () ->
                                    "%s: a mission of %s and %s"
                                            .formatted(
                                                    file,
                                                    Text.count(
                                                            mission.applications().size(),
                                                            "application"),
                                                    Text.count(
                                                            mission.buffers().size(), "buffer")));
        } else if (read instanceof NetworkFile networkFile) {
            NetworkFacts network =
                    new NetworkFacts(
                            "network",
                            format,
                            networkFile.network().nodes().size(),
                            read.origin()
                                    .map(Origin::links)
                                    .orElse(networkFile.network().links().size()));
            orrery().answer(
                            network,
                            () ->
                                    "%s: a network of %s and %s"
                                            .formatted(
                                                    named,
                                                    Text.count(network.nodes(), "node"),
                                                    Text.count(network.links(), "link")));
        } else if (read instanceof ProfileFile profiles) {
            int count = profiles.profiles().size();
            orrery().answer(
                            new ProfileFacts("profiles", count),
                            () -> file + ": " + Text.count(count, "profile"));
        }
        return 0;
    }

    private void describe(JobFile jobFile, String named, @Nullable String format)
            throws IOException {
        JobFacts job = facts(jobFile.job(), format);
        orrery().answer(
                        job,
                        () ->
                                "%s: a job of %s and %s, with %s of stated work"
                                        .formatted(
                                                named,
                                                Text.count(job.tasks(), "task"),
                                                Text.count(job.edges(), "edge"),
                                                Text.seconds(job.seconds())));
    }

    private void checkTrace() throws BadInput, IOException {
        if (!overrides.values().isEmpty()) {
            throw new BadInput(file + ": a trace has no parameters for --set to change");
        }
        List<Series> series = TraceFile.read(file).series();
        long values = series.stream().mapToLong(each -> each.utilisation().length).sum();
        orrery().answer(
                        new TraceFacts("trace", series.size(), values),
                        () ->
                                "%s: a load trace of %s series and %s"
                                        .formatted(
                                                file, series.size(), Text.count(values, "value")));
    }

    private static JobFacts facts(Job job, @Nullable String format) {
        long edges = job.tasks().stream().mapToLong(task -> task.predecessors().size()).sum();
        double seconds =
                job.tasks().stream()
                        .mapToDouble(
                                task ->
                                        Objects.requireNonNullElse(
                                                task.modes().get(0).seconds(), 0.0))
                        .sum();
        return new JobFacts("job", format, job.name(), job.tasks().size(), edges, seconds);
    }

    /** The format is that of another tool, if the file has one. */
    record JobFacts(
            String kind,
            @Nullable String format,
            String name,
            int tasks,
            long edges,
            double seconds) {}

    record MissionFacts(String kind, String name, int applications, int buffers) {}

    record NetworkFacts(String kind, @Nullable String format, int nodes, int links) {}

    record ProfileFacts(String kind, int profiles) {}

    record TraceFacts(String kind, int series, long values) {}
}
