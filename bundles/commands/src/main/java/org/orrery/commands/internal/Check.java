package org.orrery.commands.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.orrery.api.model.Job;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.JobFile;
import org.orrery.formats.files.NetworkFile;
import org.orrery.formats.files.UserFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Read a job or network file, and say what is wrong with it or what it holds.")
final class Check extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "The file, in YAML or JSON.")
    private Path file = Path.of("");

    @Mixin private JobOptions.Overrides overrides = new JobOptions.Overrides();

    @Override
    public Integer call() throws BadInput, IOException {
        UserFile read = UserFile.read(file, overrides.values());
        if (read instanceof JobFile jobFile) {
            JobFacts job = facts(jobFile.job());
            orrery().answer(
                            job,
                            () ->
                                    "%s: a job of %s and %s, with %s of stated work"
                                            .formatted(
                                                    file,
                                                    Text.count(job.tasks(), "task"),
                                                    Text.count(job.edges(), "edge"),
                                                    Text.seconds(job.seconds())));
        } else if (read instanceof NetworkFile networkFile) {
            NetworkFacts network =
                    new NetworkFacts(
                            "network",
                            networkFile.network().nodes().size(),
                            networkFile.network().links().size());
            orrery().answer(
                            network,
                            () ->
                                    "%s: a network of %s and %s"
                                            .formatted(
                                                    file,
                                                    Text.count(network.nodes(), "node"),
                                                    Text.count(network.links(), "link")));
        }
        return 0;
    }

    private static JobFacts facts(Job job) {
        long edges = job.tasks().stream().mapToLong(task -> task.predecessors().size()).sum();
        double seconds =
                job.tasks().stream()
                        .mapToDouble(
                                task ->
                                        Objects.requireNonNullElse(
                                                task.modes().get(0).seconds(), 0.0))
                        .sum();
        return new JobFacts("job", job.name(), job.tasks().size(), edges, seconds);
    }

    record JobFacts(String kind, String name, int tasks, long edges, double seconds) {}

    record NetworkFacts(String kind, int nodes, int links) {}
}
