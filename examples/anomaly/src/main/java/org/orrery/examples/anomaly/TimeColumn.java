package org.orrery.examples.anomaly;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a column of timestamps: all dates, or all plain numbers such as Unix times. */
final class TimeColumn {
    private static final Pattern NUMBER =
            Pattern.compile("-?\\d{1,19}(\\.\\d{1,20})?([eE]\\+?\\d\\d?)?");
    private static final Pattern SLASHED = Pattern.compile("(\\d\\d?)/(\\d\\d?)/\\d{4}");
    private static final int MONTHS = 12;
    private static final DateTimeFormatter DAY_FIRST = dates("d/M/uuuu");
    private static final DateTimeFormatter MONTH_FIRST = dates("M/d/uuuu");
    private static final DateTimeFormatter WRITTEN =
            new DateTimeFormatterBuilder()
                    .appendPattern("uuuu-MM-dd HH:mm:ss")
                    .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
                    .toFormatter(Locale.ROOT);

    private final int column;
    private final boolean numeric;
    private final DateTimeFormatter dates;

    TimeColumn(List<Row> rows, int column) {
        this.column = column;
        this.numeric = !rows.isEmpty() && isNumber(rows.get(0).cell(column));
        this.dates = dayOrder(rows, column);
    }

    static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches();
    }

    static boolean isDate(String text) {
        return date(text, DAY_FIRST).or(() -> date(text, MONTH_FIRST)).isPresent();
    }

    Time read(Row row) {
        String text = row.cell(column);
        if (!numeric) {
            return date(text, dates)
                    .orElseThrow(
                            () -> row.fault(column, "is not a timestamp like 2024-01-31 23:59:00"));
        }
        if (!isNumber(text)) {
            throw row.fault(column, "is not a plain number, as the first timestamp is");
        }
        return new Time(Double.parseDouble(text), text);
    }

    /** Whether 01/02/2024 is in January shows only in other rows, where a day is over 12. */
    private static DateTimeFormatter dayOrder(List<Row> rows, int column) {
        List<Row> slashed =
                rows.stream().filter(row -> SLASHED.matcher(row.cell(column)).lookingAt()).toList();
        for (Row row : slashed) {
            String[] parts = row.cell(column).split("/", 3);
            if (Integer.parseInt(parts[0]) > MONTHS) {
                return DAY_FIRST;
            }
            if (Integer.parseInt(parts[1]) > MONTHS) {
                return MONTH_FIRST;
            }
        }
        if (!slashed.isEmpty()) {
            throw slashed.get(0)
                    .fault(
                            column,
                            "may have the day or the month first; write dates like 2024-01-31");
        }
        return DAY_FIRST;
    }

    private static Optional<Time> date(String text, DateTimeFormatter format) {
        try {
            TemporalAccessor parsed = format.parse(text);
            LocalTime clock = parsed.query(TemporalQueries.localTime());
            ZoneOffset offset = parsed.query(TemporalQueries.offset());
            LocalDateTime local =
                    LocalDate.from(parsed).atTime(clock == null ? LocalTime.MIDNIGHT : clock);
            Instant instant = local.toInstant(offset == null ? ZoneOffset.UTC : offset);
            double seconds = instant.getEpochSecond() + instant.getNano() / 1e9;
            return Optional.of(
                    new Time(
                            seconds,
                            WRITTEN.format(local) + (offset == null ? "" : offset.getId())));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static DateTimeFormatter dates(String slashed) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(
                        "[uuuu-M-d][uuuu/M/d][d.M.uuuu][d MMM uuuu][d-MMM-uuuu][" + slashed + "]")
                .appendPattern("['T'][ ][h:mm[:ss] a][H:mm[:ss")
                .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
                .appendPattern("]][ ][XXX][X]['UTC']")
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }
}
