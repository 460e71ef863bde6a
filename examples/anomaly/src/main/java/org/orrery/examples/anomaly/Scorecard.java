package org.orrery.examples.anomaly;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/**
 * How alarms compare with labelled windows.
 *
 * @param found the windows that an alarm overlaps
 * @param falseAlarms the alarms that overlap no window
 * @param flaggedRows the rows inside alarms, which gives away alarms that find by being wide
 */
record Scorecard(
        int windows, long found, int alarms, long falseAlarms, int rows, long flaggedRows) {
    /** Both ends belong to it. */
    private record Interval(double start, double end) {
        boolean overlapsAny(List<Interval> others) {
            return others.stream().anyMatch(other -> start <= other.end && other.start <= end);
        }
    }

    /** Scores against the windows whose {@code file} is the name of the series. */
    static Scorecard of(Path anomaliesFile, Path windowsFile, Path seriesFile) throws IOException {
        List<Interval> alarms = intervals(Csv.read(anomaliesFile), row -> true);
        List<Row> labels = Csv.read(windowsFile);
        int fileColumn = labels.get(0).column("file");
        String name = String.valueOf(seriesFile.getFileName());
        List<Interval> windows = intervals(labels, row -> row.cell(fileColumn).equals(name));
        Series series = Series.read(seriesFile);
        return new Scorecard(
                windows.size(),
                windows.stream().filter(window -> window.overlapsAny(alarms)).count(),
                alarms.size(),
                alarms.stream().filter(alarm -> !alarm.overlapsAny(windows)).count(),
                series.size(),
                series.readings().stream()
                        .map(reading -> reading.time().position())
                        .filter(time -> new Interval(time, time).overlapsAny(alarms))
                        .count());
    }

    private static List<Interval> intervals(List<Row> table, Predicate<Row> wanted) {
        List<Row> rows = table.stream().skip(1).filter(wanted).toList();
        TimeColumn starts = new TimeColumn(rows, table.get(0).column("start"));
        TimeColumn ends = new TimeColumn(rows, table.get(0).column("end"));
        List<Interval> intervals = new ArrayList<>();
        for (Row row : rows) {
            Interval interval =
                    new Interval(starts.read(row).position(), ends.read(row).position());
            if (interval.end() < interval.start()) {
                throw row.fault("the end is before the start");
            }
            intervals.add(interval);
        }
        return intervals;
    }

    String summary() {
        return String.format(
                Locale.ROOT,
                "windows found: %d of %d; false alarms: %d of %d; rows flagged: %d of %d (%.1f%%)",
                found,
                windows,
                falseAlarms,
                alarms,
                flaggedRows,
                rows,
                100.0 * flaggedRows / Math.max(rows, 1));
    }
}
