package org.orrery.commands.internal.offline;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.orrery.api.plan.Scheduler;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.options.Schedulers;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.formats.files.BadInput;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code compare}. */
@Command(
        name = "compare",
        description = {
            "Plan every problem in a folder with several schedulers, and print CSV.",
            "A problem is a NAME.job.json with a NAME.network.json, or the same in YAML."
        })
public final class Compare extends Subcommand {
    private static final String BASELINE = "heft";
    private static final String HEADING = "problem,tasks,nodes,scheduler,makespan,planning_seconds";

    /** Makespans that differ by less than this share of them differ by rounding. */
    private static final double TIE = 1e-9;

    @Parameters(paramLabel = "DIR", description = "The folder.")
    private Path folder = Path.of("");

    @Option(
            names = "--schedulers",
            split = ",",
            paramLabel = "NAME",
            description =
                    "The first is the baseline. Default: "
                            + BASELINE
                            + ", and "
                            + Schedulers.USUAL
                            + ".")
    private List<String> asked = new ArrayList<>();

    @Mixin private BudgetOptions budget = new BudgetOptions();

    @Mixin private Schedulers schedulers = new Schedulers();

    @Override
    public Integer call() throws BadInput, IOException {
        Map<String, Scheduler> rivals = rivals();
        budget.requireValid();
        List<Workload> workloads = Workload.in(folder);
        // A slip in the last file should not show only after an hour of planning.
        for (Workload workload : workloads) {
            workload.read();
        }

        List<Row> rows = new ArrayList<>();
        for (Workload workload : workloads) {
            Workload.Read read = workload.read();
            for (Map.Entry<String, Scheduler> rival : rivals.entrySet()) {
                rows.add(measure(workload, read, rival.getKey(), rival.getValue()));
            }
        }

        List<String> names = List.copyOf(rivals.keySet());
        List<Standing> standings =
                names.stream().skip(1).map(name -> Standing.of(name, names.get(0), rows)).toList();
        orrery().answer(
                        new Document(rows, standings),
                        () ->
                                Stream.concat(Stream.of(HEADING), rows.stream().map(Row::csv))
                                        .collect(Collectors.joining("\n")));
        standings.forEach(standing -> orrery().note(standing.text()));
        return 0;
    }

    private Map<String, Scheduler> rivals() throws Failure {
        schedulers.requireOneInEachJar();
        List<String> usual =
                schedulers.hasPlugins() ? schedulers.own() : List.of(Schedulers.DEFAULT);
        List<String> names =
                asked.isEmpty()
                        ? Stream.concat(Stream.of(BASELINE), usual.stream()).toList()
                        : asked;
        Map<String, Scheduler> rivals = new LinkedHashMap<>();
        for (String name : names) {
            rivals.put(name.strip(), schedulers.named(name.strip()));
        }
        return rivals;
    }

    private Row measure(Workload workload, Workload.Read read, String name, Scheduler scheduler)
            throws Failure {
        try {
            Blueprint blueprint = Blueprint.of(read.job(), read.network(), name, scheduler, budget);
            return new Row(
                    workload.name(),
                    read.job().tasks().size(),
                    read.network().nodes().size(),
                    name,
                    blueprint.plan().makespan(),
                    blueprint.planningSeconds());
        } catch (Failure e) {
            throw Failure.failed(workload.job() + ": " + e.getMessage());
        } catch (UncheckedIOException e) {
            throw Failure.failed(workload.job() + ": " + requireNonNull(e.getCause()).getMessage());
        }
    }

    record Document(List<Row> plans, List<Standing> standings) {}

    record Row(
            String problem,
            int tasks,
            int nodes,
            String scheduler,
            double makespan,
            double planningSeconds) {
        String csv() {
            return String.format(
                    Locale.ROOT,
                    "%s,%d,%d,%s,%.6f,%.6f",
                    cell(problem),
                    tasks,
                    nodes,
                    cell(scheduler),
                    makespan,
                    planningSeconds);
        }

        /** A spreadsheet would run a text that starts like a formula. */
        private static String cell(String text) {
            String inert = text.replaceFirst("^(?=[-=+@\\s])", "'");
            return inert.matches("[^\",;\\s]*") ? inert : '"' + inert.replace("\"", "\"\"") + '"';
        }
    }

    /**
     * One scheduler beside the baseline.
     *
     * @param ratio the geometric mean of its makespans over the baseline's, leaving out any of 0
     * @param shorter on how many problems its makespan is
     */
    record Standing(
            String scheduler, String baseline, double ratio, int shorter, int equal, int longer) {
        static Standing of(String scheduler, String baseline, List<Row> rows) {
            double[] own = makespans(scheduler, rows);
            double[] base = makespans(baseline, rows);
            double[] logs =
                    IntStream.range(0, own.length)
                            .mapToDouble(i -> own[i] == base[i] ? 0 : Math.log(own[i] / base[i]))
                            .toArray();
            int shorter = (int) Arrays.stream(logs).filter(log -> log < -TIE).count();
            int longer = (int) Arrays.stream(logs).filter(log -> log > TIE).count();
            double mean =
                    IntStream.range(0, own.length)
                            .filter(i -> own[i] > 0 && base[i] > 0)
                            .mapToDouble(i -> logs[i])
                            .average()
                            .orElse(0);
            return new Standing(
                    scheduler,
                    baseline,
                    Math.exp(mean),
                    shorter,
                    logs.length - shorter - longer,
                    longer);
        }

        String text() {
            return String.format(
                    Locale.ROOT,
                    "%s takes %.3f times as long as %s in the geometric mean: shorter on %d, equal on %d, longer on %d",
                    scheduler,
                    ratio,
                    baseline,
                    shorter,
                    equal,
                    longer);
        }

        private static double[] makespans(String scheduler, List<Row> rows) {
            return rows.stream()
                    .filter(row -> row.scheduler().equals(scheduler))
                    .mapToDouble(Row::makespan)
                    .toArray();
        }
    }
}
