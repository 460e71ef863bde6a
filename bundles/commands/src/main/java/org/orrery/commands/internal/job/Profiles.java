package org.orrery.commands.internal.job;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Profile;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.shell.OutFile;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.engine.estimate.Curve;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Suggestions;
import org.orrery.formats.files.kinds.ProfileFile;
import org.orrery.formats.wire.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code profiles}. */
@Command(
        name = "profiles",
        description = {
            "List what the cluster has learnt of tasks, or export or import that.",
            "Times are those that a task would take with its node to itself."
        })
public final class Profiles extends Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            description = "Only those of the jobs with this name.")
    private @Nullable String job;

    @Option(names = "--export", paramLabel = "FILE", description = "Write them to a JSON file.")
    private @Nullable Path target;

    @Option(
            names = "--import",
            paramLabel = "FILE",
            description = "Add those of a file. Each replaces the cluster's for its task and node.")
    private @Nullable Path source;

    @Override
    public Integer call() throws BadInput, IOException, InterruptedException {
        if (source != null && target != null) {
            throw Failure.badInput("--import and --export cannot be given together");
        }
        if (source != null) {
            List<Profile> profiles = chosen(ProfileFile.read(source).profiles());
            orrery().connect().importProfiles(profiles);
            orrery().answer(
                            new Moved(profiles.size()),
                            () -> "imported " + Text.count(profiles.size(), "profile"));
            return 0;
        }
        OutFile export = target == null ? null : new OutFile(target, "--export");
        ProfileFile.Contents all =
                new ProfileFile(chosen(orrery().connect().profiles())).contents();
        if (export != null) {
            export.write(Json.pretty(all) + "\n");
            orrery().answer(
                            new Moved(all.profiles().size()),
                            () ->
                                    "wrote "
                                            + Text.count(all.profiles().size(), "profile")
                                            + " to "
                                            + target);
        } else {
            orrery().answer(all, () -> text(all.profiles()));
        }
        return 0;
    }

    private List<Profile> chosen(List<Profile> all) throws Failure {
        List<Profile> chosen =
                all.stream().filter(each -> job == null || each.kind().job().equals(job)).toList();
        if (job != null && chosen.isEmpty()) {
            List<String> names = all.stream().map(each -> each.kind().job()).distinct().toList();
            throw Failure.badInput(
                    "there is no profile of a job named '"
                            + job
                            + "'"
                            + Suggestions.hint(job, names));
        }
        return chosen;
    }

    private static String text(List<ProfileFile.Entry> profiles) {
        if (profiles.isEmpty()) {
            return "no profiles: no task has succeeded yet";
        }
        return Text.table(
                List.of(
                        "JOB", "TASK", "RECIPE", "NODE", "RUNS", "INPUT", "TIME", "BUSY", "CPU",
                        "THREADS", "MEMORY", "OUTPUT"),
                profiles.stream().flatMap(Profiles::rows));
    }

    /** One for each size of input. */
    private static Stream<List<String>> rows(ProfileFile.Entry profile) {
        return new Curve(profile.footprints())
                .points().stream()
                        .map(
                                run ->
                                        List.of(
                                                profile.job(),
                                                profile.task()
                                                        + (profile.mode() == 0
                                                                ? ""
                                                                : " (mode " + profile.mode() + ")"),
                                                profile.recipe(),
                                                profile.node(),
                                                Long.toString(profile.runs()),
                                                Text.bytes(run.inputBytes()),
                                                Text.seconds(run.seconds()),
                                                Text.percent(run.busyShare()),
                                                Text.seconds(run.cpuSeconds()),
                                                Text.decimal(run.threads()),
                                                run.peakMemoryBytes() == 0
                                                        ? "-"
                                                        : Text.bytes(run.peakMemoryBytes()),
                                                Text.bytes(run.outputBytes())));
    }

    /** How many profiles were exported or imported. */
    record Moved(int count) {}
}
