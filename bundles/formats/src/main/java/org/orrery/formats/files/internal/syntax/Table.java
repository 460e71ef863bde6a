package org.orrery.formats.files.internal.syntax;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.orrery.formats.files.BadInput;

/** Splits a file of separated values, as spreadsheets save them, into rows of cells. */
public final class Table {
    private static final int MAX_MEBIBYTES = 16;

    /** A cell with its place, and the number that is made of it. */
    private static final int BYTES_PER_CELL = 120;

    /** What stands between two separators, without its quotes and the spaces around it. */
    public record Cell(Place place, String text) {}

    private Table() {}

    /** The rows that hold anything, without comments and without the empty cells that pad them. */
    public static List<List<Cell>> read(Path file, Heap heap) throws BadInput {
        String text = TextFile.read(file, MAX_MEBIBYTES, heap);
        char separator = separator(text);
        List<List<Cell>> rows = new ArrayList<>();
        Iterator<String> lines = text.lines().iterator();
        for (int number = 1; lines.hasNext(); number++) {
            String line = lines.next();
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            long most = line.chars().filter(c -> c == separator).count() + 1;
            heap.claim(
                    most * BYTES_PER_CELL + line.length(), new Place(file.toString(), number, 1));
            List<Cell> cells = cells(file.toString(), number, line, separator);
            if (!cells.isEmpty()) {
                rows.add(cells);
            }
        }
        return rows;
    }

    /** Commas come last: where something else separates the cells, they are decimal marks. */
    private static char separator(String text) {
        String longest = text.lines().reduce("", (a, b) -> b.length() > a.length() ? b : a);
        return Stream.of(';', '\t')
                .filter(mark -> longest.strip().chars().filter(c -> c == mark).count() > 2)
                .findFirst()
                .orElse(',');
    }

    private static List<Cell> cells(String file, int number, String line, char separator)
            throws BadInput {
        List<Cell> cells = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int at = 0; at <= line.length(); at++) {
            char next = at < line.length() ? line.charAt(at) : separator;
            if (next == '"') {
                quoted = !quoted;
            } else if (next == separator && !quoted) {
                String text = line.substring(start, at).replace("\"", "").strip();
                cells.add(new Cell(new Place(file, number, start + 1), text));
                start = at + 1;
            }
        }
        if (quoted) {
            throw new Place(file, number, start + 1).refusal("this cell's quote is never closed");
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).text().isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return cells;
    }
}
