package org.orrery.examples.anomaly;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.csv.CSVPrinter;

/** The tasks of {@code job.yaml}. Each finds the output of a task before it in {@code in/TASK/}. */
final class Tasks {
    /** Four windows: with fewer, there is no telling the usual from the unusual. */
    static final int MIN_READINGS = 4 * View.WINDOW_POINTS;

    private static final String SERIES_FILE = "series.csv";
    private static final String NAME_FILE = "name.txt";
    private static final String ERRORS_FILE = "errors.f64";

    private Tasks() {}

    /** Checks the telemetry and splits it into its views. Returns a line for the log. */
    static String split(Path data, Path out) throws IOException {
        Series series = Series.read(data);
        if (series.size() < MIN_READINGS) {
            throw new BadInputException(
                    data,
                    "too short: it has "
                            + series.size()
                            + " rows with a value, and training needs "
                            + MIN_READINGS);
        }
        Files.createDirectories(out);
        series.write(out.resolve(SERIES_FILE));
        Files.writeString(out.resolve(NAME_FILE), String.valueOf(data.getFileName()));
        double[] values = series.values();
        for (View view : View.values()) {
            Doubles.write(out.resolve(signalFile(view)), view.signal(values));
        }
        return "rows read: "
                + series.size()
                + "; left out for want of a value: "
                + series.missingRows();
    }

    /** Trains one member, and writes its error for every row. Returns a line for the log. */
    static String train(Member member, Path in, Path out) throws IOException {
        double[] errors =
                member.errors(Doubles.read(in.resolve("split").resolve(signalFile(member.view()))));
        Files.createDirectories(out);
        Doubles.write(out.resolve(ERRORS_FILE), errors);
        return String.format(
                Locale.ROOT,
                "%s view: mean squared error %.4f",
                member.view().label(),
                Doubles.mean(errors, 0, errors.length));
    }

    /** Fuses the members' errors, and writes the results. Returns a line for the log. */
    static String fuse(Path in, Path out) throws IOException {
        Path split = in.resolve("split");
        Series series = Series.read(split.resolve(SERIES_FILE));
        Map<View, List<double[]>> errors = new EnumMap<>(View.class);
        for (int number = 1; number <= Member.COUNT; number++) {
            errors.computeIfAbsent(new Member(number).view(), view -> new ArrayList<>())
                    .add(Doubles.read(in.resolve("train." + number).resolve(ERRORS_FILE)));
        }
        Fusion fusion = new Fusion(series.size(), errors);
        List<Anomaly> anomalies = fusion.anomalies();
        Files.createDirectories(out);
        writeTable(out.resolve("anomalies.csv"), series, anomalies);
        String name = Files.readString(split.resolve(NAME_FILE));
        Files.writeString(
                out.resolve("anomalies.svg"),
                new Plot(name, series, fusion.scores(), anomalies).svg());
        return "anomalies: " + anomalies.size();
    }

    private static void writeTable(Path file, Series series, List<Anomaly> anomalies)
            throws IOException {
        try (CSVPrinter csv =
                Csv.printer(file, "start", "end", "rows", "peak", "value", "score", "view")) {
            for (Anomaly anomaly : anomalies) {
                // The last row is not the latest where the clock was put back.
                List<Time> times =
                        series
                                .readings()
                                .subList(anomaly.firstRow(), anomaly.lastRow() + 1)
                                .stream()
                                .map(Reading::time)
                                .toList();
                Reading peak = series.readings().get(anomaly.peakRow());
                csv.printRecord(
                        Collections.min(times).text(),
                        Collections.max(times).text(),
                        anomaly.rows(),
                        peak.time().text(),
                        peak.value(),
                        String.format(Locale.ROOT, "%.3g", anomaly.score()),
                        anomaly.view().label());
            }
        }
    }

    private static String signalFile(View view) {
        return view.label() + ".f64";
    }
}
