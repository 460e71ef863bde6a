package org.orrery.examples.anomaly;

import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/** Reads a column of numbers, with decimal points or decimal commas, some of them missing. */
final class ValueColumn {
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(\\d++[.,]?\\d*+|[.,]\\d++)([eE][-+]?\\d++)?");
    private static final Pattern MAY_BE_THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern HUNDREDS = Pattern.compile("[-+]?\\d{3}");
    private static final Pattern MISSING = Pattern.compile("(?i)|-|nan|#?n/?a|null|none");

    /** Leaves room to add up squares. */
    private static final double MAX_MAGNITUDE = 1e100;

    private final int column;
    private final boolean decimalComma;
    private final boolean decimalPoint;

    ValueColumn(List<Row> rows, int column) {
        this.column = column;
        List<String> numbers =
                rows.stream().map(row -> row.cell(column)).filter(ValueColumn::isNumber).toList();
        decimalComma = provesDecimal(",", numbers);
        // A point is the norm, but 1.234 among the likes of 987 is more likely to be 1234.
        decimalPoint =
                !decimalComma
                        && (provesDecimal(".", numbers)
                                || numbers.stream().noneMatch(HUNDREDS.asMatchPredicate()));
    }

    private static boolean provesDecimal(String mark, List<String> numbers) {
        return numbers.stream()
                .anyMatch(text -> text.contains(mark) && !MAY_BE_THOUSANDS.matcher(text).matches());
    }

    static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches();
    }

    /** The row's number, or nothing where the file says that it is missing. */
    OptionalDouble read(Row row) {
        String text = row.cell(column);
        if (MISSING.matcher(text).matches()) {
            return OptionalDouble.empty();
        }
        if (!isNumber(text)) {
            throw row.fault(column, "is not a number like 1234.5; leave a missing value empty");
        }
        if ((text.contains(",") && !decimalComma) || (text.contains(".") && !decimalPoint)) {
            throw row.fault(
                    column,
                    "may hold a decimal mark or a thousands separator; write every number like 1234.5");
        }
        double value = Double.parseDouble(text.replace(',', '.'));
        if (Math.abs(value) > MAX_MAGNITUDE) {
            throw row.fault(column, "is beyond the limit of " + MAX_MAGNITUDE);
        }
        return OptionalDouble.of(value);
    }
}
