package org.orrery.commands.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Node;
import org.orrery.api.plan.Plan;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.JobFile;
import org.orrery.formats.files.NetworkFile;
import org.orrery.planning.Rates;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "plan", description = "Schedule a job on a network, with no cluster.")
final class MakePlan extends Subcommand {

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

    @Override
    public Integer call() throws BadInput, IOException {
        JobFile jobFile = job.read();
        NetworkFile networkFile = readConnected(network);
        JobOptions.requirePlaceable(jobFile, networkFile.network().nodes(), "");
        schedulers.requireOneInEachJar();
        String scheduler = schedulers.choose(asked).orElse(Schedulers.DEFAULT);
        Blueprint blueprint =
                Blueprint.of(
                        jobFile.job(),
                        networkFile.network(),
                        scheduler,
                        schedulers.named(scheduler),
                        budget);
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

    /** With no links at all, transfers are taken to be free. With some, a missing one is a slip. */
    static NetworkFile readConnected(Path path) throws BadInput {
        NetworkFile file = NetworkFile.read(path);
        List<Node> nodes = file.network().nodes();
        Rates rates = new Rates(file.network(), 0);
        for (int node = 1; node < nodes.size() && !file.network().links().isEmpty(); node++) {
            if (rates.bytesPerSecond(0, node) == 0) {
                String id = nodes.get(node).id();
                throw file.refusal(id, "no path of links joins " + id + " to " + nodes.get(0).id());
            }
        }
        return file;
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
