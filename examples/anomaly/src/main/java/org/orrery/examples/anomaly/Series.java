package org.orrery.examples.anomaly;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.csv.CSVPrinter;

/**
 * Telemetry, oldest first. The detector goes by rows, so gaps and repeated times do no harm.
 *
 * @param missingRows how many rows of the file had no value, and were left out
 */
record Series(List<Reading> readings, int missingRows) {
    private static final double MAX_CLOCK_CHANGE_SECONDS = 3600;
    private static final int MIN_ROWS_PER_CLOCK_CHANGE = 100;

    static Series read(Path file) throws IOException {
        List<Row> all = Csv.read(file);
        Layout layout = Layout.of(all);
        List<Row> rows = all.subList(layout.firstReading(), all.size());
        TimeColumn times = new TimeColumn(rows, layout.timeColumn());
        ValueColumn values = new ValueColumn(rows, layout.valueColumn());
        List<Reading> readings = new ArrayList<>();
        for (Row row : rows) {
            if (row.cells().size() > layout.width()) {
                throw row.fault(
                        row.cells().size()
                                + " cells in a table of "
                                + layout.width()
                                + " columns; name every column, and write numbers like 1234.5");
            }
            Time time = times.read(row);
            values.read(row).ifPresent(value -> readings.add(new Reading(time, value)));
        }
        if (!inRecordedOrder(readings)) {
            readings.sort(Comparator.comparing(Reading::time));
        }
        return new Series(readings, rows.size() - readings.size());
    }

    /** Sorting across a clock that was put back would shuffle two hours into a false anomaly. */
    private static boolean inRecordedOrder(List<Reading> readings) {
        int clockChanges = 0;
        for (int row = 1; row < readings.size(); row++) {
            double back =
                    readings.get(row - 1).time().position() - readings.get(row).time().position();
            if (back > MAX_CLOCK_CHANGE_SECONDS) {
                return false;
            }
            if (back > 0) {
                clockChanges++;
            }
        }
        return clockChanges <= readings.size() / MIN_ROWS_PER_CLOCK_CHANGE;
    }

    void write(Path file) throws IOException {
        try (CSVPrinter csv = Csv.printer(file, "timestamp", "value")) {
            for (Reading reading : readings) {
                csv.printRecord(reading.time().text(), reading.value());
            }
        }
    }

    int size() {
        return readings.size();
    }

    double[] values() {
        return readings.stream().mapToDouble(Reading::value).toArray();
    }
}
