package org.orrery.examples.anomaly;

import java.util.List;

/**
 * Where the readings are in a file.
 *
 * @param firstReading the index of the row after the header, if there is one
 * @param width how many columns the table has
 */
record Layout(int firstReading, int timeColumn, int valueColumn, int width) {
    private static final int MAX_TITLE_ROWS = 20;
    private static final String[] TIME_NAMES = {"timestamp", "time", "datetime", "date"};

    /** Goes by the header's names. A table of two columns needs neither names nor a header. */
    static Layout of(List<Row> rows) {
        for (int index = 0; index < Math.min(rows.size(), MAX_TITLE_ROWS); index++) {
            Row row = rows.get(index);
            List<Integer> times = row.columnsNamed("timestamp");
            if (times.isEmpty()) {
                times = row.columnsNamed(TIME_NAMES);
            }
            if (times.size() == 1 && !row.columnsNamed("value").isEmpty()) {
                return new Layout(index + 1, times.get(0), row.column("value"), row.cells().size());
            }
            if (row.cells().size() > 1 && row.cells().stream().allMatch(Layout::isData)) {
                break;
            }
        }
        return ofTwoColumns(rows);
    }

    private static Layout ofTwoColumns(List<Row> rows) {
        Row top = rows.get(0);
        if (top.cells().size() != 2) {
            throw top.fault(
                    "expected two columns, or a header that names the columns timestamp and value, but found "
                            + BadInputException.quote(String.join(",", top.cells())));
        }
        boolean header = top.cells().stream().noneMatch(Layout::isData);
        Row sample = rows.get(header && rows.size() > 1 ? 1 : 0);
        boolean swapped =
                TimeColumn.isDate(sample.cell(1))
                        || top.columnsNamed(TIME_NAMES).equals(List.of(1))
                        || top.columnsNamed("value").equals(List.of(0));
        return new Layout(header ? 1 : 0, swapped ? 1 : 0, swapped ? 0 : 1, 2);
    }

    private static boolean isData(String cell) {
        return ValueColumn.isNumber(cell) || TimeColumn.isDate(cell);
    }
}
