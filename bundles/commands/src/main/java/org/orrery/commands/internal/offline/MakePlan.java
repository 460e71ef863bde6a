package org.orrery.commands.internal.offline;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Network;
import org.orrery.api.plan.Plan;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.options.JobOptions;
import org.orrery.commands.internal.options.Networks;
import org.orrery.commands.internal.options.ReportOption;
import org.orrery.commands.internal.options.Schedulers;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.kinds.JobFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code plan}. */
@Command(name = "plan", description = "Schedule a job on a network, with no cluster.")
public final class MakePlan extends Subcommand {

    @Mixin private JobOptions job = new JobOptions();

    @Option(
            names = "--network",
            required = true,
            paramLabel = "FILE",
            description = "The network file.")
    private Path network = Path.of("");

    @Option(
            names = "--scheduler",
            paramLabel = "NAME",
            description = "Default: " + Schedulers.USUAL + ".")
    private @Nullable String asked;

    @Mixin private BudgetOptions budget = new BudgetOptions();

    @Mixin private Schedulers schedulers = new Schedulers();
    @Mixin private ReportOption report = new ReportOption();

    @Override
    public Integer call() throws BadInput, IOException {
        JobFile jobFile = job.read(orrery());
        Network nodes = Networks.connected(Networks.read(network, orrery()), orrery()::note);
        JobOptions.requirePlaceable(jobFile, nodes.nodes(), "");
        report.requireWritable(job.file(), network);
        schedulers.requireOneInEachJar();
        String scheduler = schedulers.choose(asked).orElse(Schedulers.DEFAULT);
        Blueprint blueprint =
                Blueprint.of(jobFile.job(), nodes, scheduler, schedulers.named(scheduler), budget);
        report.write(orrery(), () -> Charts.of(jobFile.job(), blueprint, scheduler));
        Plan plan = blueprint.plan();
        double planningSeconds = blueprint.planningSeconds();

        List<Row> rows =
                plan.placements().stream()
                        .map(
                                each ->
                                        new Row(
                                                each.task().task(),
                                                each.node(),
                                                each.nodes(),
                                                requireNonNull(
                                                                blueprint
                                                                        .problem()
                                                                        .vertex(each.task()))
                                                        .mode(each.mode())
                                                        .name(),
                                                each.start(),
                                                each.finish()))
                        .toList();
        orrery().answer(
                        new Document(scheduler, plan.makespan(), planningSeconds, rows),
                        () ->
                                Text.table(
                                                List.of("TASK", "NODE", "START", "FINISH"),
                                                rows.stream().map(Row::cells))
                                        + "\n\nmakespan %s, planned by %s in %s"
                                                .formatted(
                                                        Text.seconds(plan.makespan()),
                                                        scheduler,
                                                        Text.seconds(planningSeconds)));
        return 0;
    }

    record Document(String scheduler, double makespan, double planningSeconds, List<Row> tasks) {}

    /**
     * Its nodes are a gang's members in rank order, or its replicas; the first is also given apart.
     */
    record Row(
            String id,
            String node,
            List<String> nodes,
            @Nullable String mode,
            double start,
            double finish) {
        List<String> cells() {
            return List.of(
                    id,
                    Text.where(String.join(", ", nodes), mode),
                    Text.seconds(start),
                    Text.seconds(finish));
        }
    }
}
