package org.orrery.commands.internal.offline;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.estimate.Forecaster;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.local.Forecasters;
import org.orrery.commands.internal.offline.Backtest.Score;
import org.orrery.commands.internal.options.Installed;
import org.orrery.commands.internal.shell.Durations;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Series;
import org.orrery.formats.files.kinds.TraceFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code forecast}. */
@Command(name = "forecast", description = "Score a forecaster on a load trace, with no cluster.")
public final class Forecast extends Subcommand {
    private static final String DEFAULT_FORECASTER = "linear";
    private static final int DEFAULT_WINDOW_SECONDS = 120;

    /** In a coarse trace the default window would be one value, and so no mean at all. */
    private static final int DEFAULT_WINDOW_PERIODS = 12;

    @Parameters(
            paramLabel = "TRACE",
            description = "A line for each series: host,segment,period_seconds,percent,percent,...")
    private Path trace = Path.of("");

    @Option(
            names = "--forecaster",
            paramLabel = "NAME",
            description = "Default: " + DEFAULT_FORECASTER + ".")
    private String name = DEFAULT_FORECASTER;

    @Option(
            names = "--window",
            paramLabel = "SECONDS",
            converter = Durations.class,
            description =
                    "Besides the next value, score the mean over this long, rounded to whole"
                            + " periods. Default: "
                            + DEFAULT_WINDOW_SECONDS
                            + " s, but at least "
                            + DEFAULT_WINDOW_PERIODS
                            + " periods.")
    private @Nullable Double windowSeconds;

    @Override
    public Integer call() throws BadInput, IOException, InterruptedException {
        if (windowSeconds != null && !(windowSeconds > 0 && Double.isFinite(windowSeconds))) {
            throw Failure.badInput("--window must be a number of seconds above 0");
        }
        List<Series> series = TraceFile.read(trace).series();
        Forecasters.requireAdded(name, orrery().caller().home());
        Forecaster forecaster = Installed.plugin(Forecaster.class, "forecaster", name);
        Map<Double, Backtest> byPeriod = windowTests(series);

        Score step =
                new Backtest(series.stream().map(Series::utilisation).toList(), 1)
                        .score(name, forecaster);
        List<Window> windows = new ArrayList<>();
        for (Map.Entry<Double, Backtest> test : byPeriod.entrySet()) {
            double period = test.getKey();
            int horizon = horizon(period);
            // Training may take minutes, so the same test is not run twice.
            boolean isStep = horizon == 1 && test.getValue().size() == series.size();
            Score score = isStep ? step : test.getValue().score(name, forecaster);
            windows.add(Window.of(period, horizon, score));
        }
        Document document =
                new Document(
                        name,
                        series.size(),
                        step.scored(),
                        step.rmse(),
                        step.lastValueRmse(),
                        step.accuracy(),
                        windows);
        orrery().answer(document, document::text);
        return 0;
    }

    /** A test for each period in the trace, since a window is a different count of each. */
    private Map<Double, Backtest> windowTests(List<Series> series) throws Failure {
        Map<Double, List<double[]>> byPeriod =
                series.stream()
                        .collect(
                                groupingBy(
                                        Series::periodSeconds,
                                        TreeMap::new,
                                        mapping(Series::utilisation, toList())));
        Map<Double, Backtest> tests = new TreeMap<>();
        for (Map.Entry<Double, List<double[]>> group : byPeriod.entrySet()) {
            double period = group.getKey();
            Backtest test = new Backtest(group.getValue(), horizon(period));
            if (horizon(period) <= test.longestHorizon()) {
                tests.put(period, test);
                continue;
            }
            String cause =
                    "%s: the series with a period of %s are too short to score a window of %s; the longest that fits is --window %s"
                            .formatted(
                                    trace,
                                    plain(period) + " s",
                                    plain(horizon(period) * period) + " s",
                                    plain(test.longestHorizon() * period));
            if (windowSeconds != null) {
                throw Failure.badInput(cause);
            }
            orrery().note(cause);
        }
        return tests;
    }

    private int horizon(double periodSeconds) {
        return (int)
                (windowSeconds != null
                        ? Math.max(1, Math.rint(windowSeconds / periodSeconds))
                        : Math.max(
                                DEFAULT_WINDOW_PERIODS,
                                Math.rint(DEFAULT_WINDOW_SECONDS / periodSeconds)));
    }

    private static String plain(double number) {
        return new BigDecimal(number, MathContext.DECIMAL32).stripTrailingZeros().toPlainString();
    }

    private static List<String> cells(
            String what, long scored, double rmse, double lastValueRmse, double accuracy) {
        return List.of(
                what,
                Long.toString(scored),
                String.format(Locale.ROOT, "%.5f", rmse),
                String.format(Locale.ROOT, "%.5f", lastValueRmse),
                String.format(Locale.ROOT, "%.1f%%", 100 * accuracy));
    }

    record Document(
            String forecaster,
            int series,
            long scored,
            double rmse,
            double lastValueRmse,
            double accuracy,
            List<Window> windows) {
        String text() {
            List<String> step = cells("the next value", scored, rmse, lastValueRmse, accuracy);
            return Text.table(
                            List.of("FORECAST OF", "SCORED", "RMSE", "LAST VALUE'S", "ACCURACY"),
                            Stream.concat(Stream.of(step), windows.stream().map(Window::row)))
                    + "\n\n%s on %s series, with utilisation from 0 to 1; accuracy is 1 - RMSE"
                            .formatted(forecaster, series);
        }
    }

    record Window(
            double seconds,
            double periodSeconds,
            long scored,
            double rmse,
            double lastValueRmse,
            double lastWindowRmse,
            double accuracy) {
        static Window of(double periodSeconds, int horizon, Score score) {
            return new Window(
                    horizon * periodSeconds,
                    periodSeconds,
                    score.scored(),
                    score.rmse(),
                    score.lastValueRmse(),
                    score.lastMeanRmse(),
                    score.accuracy());
        }

        List<String> row() {
            String what =
                    "the mean of the next %s s (period %s s)"
                            .formatted(plain(seconds), plain(periodSeconds));
            return cells(what, scored, rmse, lastValueRmse, accuracy);
        }
    }
}
