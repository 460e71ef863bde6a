package org.orrery.formats.files.internal;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Series;
import org.orrery.formats.files.internal.syntax.Heap;
import org.orrery.formats.files.internal.syntax.Place;
import org.orrery.formats.files.internal.syntax.Table;
import org.orrery.formats.files.internal.syntax.Table.Cell;

/** Reads the series of a load trace. */
public final class TraceReader {
    private static final String LAYOUT = "host,segment,period_seconds,v1,v2,...";
    private static final int PERIOD = 2;
    private static final int FIRST_VALUE = 3;

    /** One to forecast from, and one to compare with. */
    private static final int MIN_VALUES = 2;

    private static final Pattern DECIMAL =
            Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    private TraceReader() {}

    /** The file's series, of which there is at least one. */
    public static List<Series> read(Path file, Heap heap) throws BadInput {
        List<Series> series = new ArrayList<>();
        for (List<Cell> row :
                Table.read(file, heap).stream().dropWhile(TraceReader::isHeading).toList()) {
            if (isTotal(row, series)) {
                throw row.get(0).place().refusal("this row adds up the others; delete it");
            }
            series.add(series(row));
        }
        if (series.isEmpty()) {
            throw new Place(file.toString(), 1, 1)
                    .refusal("the file holds no series; each is a line of " + LAYOUT);
        }
        return series;
    }

    /** A title, or the names of the columns, which may number the values. */
    private static boolean isHeading(List<Cell> row) {
        boolean namesPeriod =
                row.size() > PERIOD
                        && row.get(PERIOD).text().toLowerCase(Locale.ROOT).contains("period");
        return namesPeriod || row.stream().allMatch(cell -> Double.isNaN(number(cell.text())));
    }

    /** A spreadsheet's row of sums, which unlike a host of that name sums the periods too. */
    private static boolean isTotal(List<Cell> row, List<Series> above) {
        return above.size() > 1
                && row.size() > PERIOD
                && row.get(0).text().equalsIgnoreCase("total")
                && number(row.get(PERIOD).text())
                        == above.stream().mapToDouble(Series::periodSeconds).sum();
    }

    private static Series series(List<Cell> row) throws BadInput {
        Place start = row.get(0).place();
        if (row.size() <= PERIOD) {
            throw start.refusal("a series is one line of " + LAYOUT);
        }
        double periodSeconds = periodSeconds(row.get(PERIOD));
        double[] utilisation = new double[row.size() - FIRST_VALUE];
        if (utilisation.length < MIN_VALUES) {
            throw start.refusal(
                    "this series is too short to score: it needs at least %s values after its period, and has %s"
                            .formatted(MIN_VALUES, utilisation.length));
        }
        for (int index = 0; index < utilisation.length; index++) {
            utilisation[index] = percent(row.get(FIRST_VALUE + index)) / 100;
        }
        return new Series(periodSeconds, utilisation);
    }

    private static double periodSeconds(Cell cell) throws BadInput {
        double seconds = number(cell.text());
        if (seconds > 0 && Double.isFinite(seconds)) {
            return seconds;
        }
        throw cell.place()
                .refusal(
                        "the period must be a number of seconds above 0, not %s; a series is one line of %s"
                                .formatted(quote(cell.text()), LAYOUT));
    }

    private static double percent(Cell cell) throws BadInput {
        String text = cell.text();
        if (text.isEmpty()) {
            throw cell.place()
                    .refusal("a value is missing; fill it in, or start a new series after the gap");
        }
        // No percentage reaches a thousand, so a comma can only be the decimal mark.
        String digits = text.endsWith("%") ? text.substring(0, text.length() - 1).strip() : text;
        double percent = number(digits.replace(',', '.'));
        if (percent >= 0 && percent <= 100) {
            return percent;
        }
        throw cell.place()
                .refusal("a value must be a percentage from 0 to 100, not " + quote(text));
    }

    /** NaN, which lies in no range, if the text is not a number. */
    private static double number(String text) {
        return DECIMAL.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
    }
}
