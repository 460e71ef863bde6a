package org.orrery.examples.anomaly;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A row of a CSV file, without its trailing empty cells. It knows its place, for errors. */
record Row(Path file, long line, List<String> cells) {
    String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    /** The columns whose cell is one of these names, in any letter case. */
    List<Integer> columnsNamed(String... names) {
        return IntStream.range(0, cells.size())
                .filter(column -> Arrays.stream(names).anyMatch(cell(column)::equalsIgnoreCase))
                .boxed()
                .toList();
    }

    /** The one column that this header calls by the name. */
    int column(String name) {
        List<Integer> columns = columnsNamed(name);
        if (columns.size() != 1) {
            throw fault("the header needs exactly one column named " + name);
        }
        return columns.get(0);
    }

    BadInputException fault(String cause) {
        return new BadInputException(file, line, cause);
    }

    BadInputException fault(int column, String cause) {
        return fault(BadInputException.quote(cell(column)) + " " + cause);
    }
}
