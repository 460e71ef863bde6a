package org.orrery.formats.files.kinds;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Series;
import org.orrery.formats.files.internal.TraceReader;
import org.orrery.formats.files.internal.syntax.Heap;

/**
 * A valid load trace. Each line of the file is a series, {@code
 * host,segment,period_seconds,v1,v2,...}, with the values in percent.
 *
 * @param series at least one, in the file's order
 */
public record TraceFile(List<Series> series) {

    public TraceFile {
        series = List.copyOf(series);
    }

    /** Reads a trace, whatever the file is called. */
    public static TraceFile read(Path file) throws BadInput {
        return new TraceFile(TraceReader.read(file, new Heap()));
    }

    /** Whether a file's name says that it is a table, and so neither a job nor a network. */
    public static boolean isNamedAsOne(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return name.endsWith(".csv") || name.endsWith(".tsv");
    }
}
