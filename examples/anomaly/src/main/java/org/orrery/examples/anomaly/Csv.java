package org.orrery.examples.anomaly;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.BOMInputStream;

/** Reads and writes CSV files. Reading takes commas, semicolons or tabs, and drops blank rows. */
final class Csv {
    private static final int MAX_ROWS = 250_000;
    private static final int MAX_MEBIBYTES = 16;
    private static final int SAMPLED_LINES = 50;
    private static final CSVFormat WRITTEN =
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();

    private Csv() {}

    /** The rows of the file, of which there is at least one. */
    static List<Row> read(Path file) throws IOException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new BadInputException(file, "no such file, or it cannot be read");
        }
        if (Files.size(file) > (long) MAX_MEBIBYTES << 20) {
            throw new BadInputException(file, "larger than the limit of " + MAX_MEBIBYTES + " MiB");
        }
        String text;
        try (InputStream in = BOMInputStream.builder().setPath(file).get()) {
            text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
        List<Row> rows = parse(file, text);
        if (rows.isEmpty()) {
            throw new BadInputException(file, 1, "the file is empty");
        }
        return rows;
    }

    static CSVPrinter printer(Path file, String... header) throws IOException {
        return WRITTEN.builder().setHeader(header).get().print(file, StandardCharsets.UTF_8);
    }

    private static List<Row> parse(Path file, String text) throws IOException {
        if (text.indexOf('\0') >= 0) {
            throw new BadInputException(file, 1, "not UTF-8 text; save it as CSV in UTF-8");
        }
        CSVFormat format =
                CSVFormat.DEFAULT
                        .builder()
                        .setDelimiter(separator(text))
                        .setIgnoreSurroundingSpaces(true)
                        // Blank lines are dropped below, so that each row's first line is known.
                        .setIgnoreEmptyLines(false)
                        .get();
        List<Row> rows = new ArrayList<>();
        long line = 1;
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord record : parser) {
                List<String> cells = cells(record);
                if (!cells.isEmpty()) {
                    rows.add(new Row(file, line, cells));
                }
                if (rows.size() > MAX_ROWS) {
                    throw new BadInputException(
                            file, line, "over the limit of " + MAX_ROWS + " rows");
                }
                line = parser.getCurrentLineNumber() + 1;
            }
        } catch (UncheckedIOException e) {
            throw new BadInputException(file, line, "a quoted cell is not closed properly");
        }
        return rows;
    }

    private static List<String> cells(CSVRecord record) {
        int end = record.size();
        while (end > 0 && record.get(end - 1).isBlank()) {
            end--;
        }
        return List.copyOf(record.stream().limit(end).map(String::strip).toList());
    }

    /** The separator that most lines hold. A comma loses a tie, as it may be a decimal comma. */
    private static String separator(String text) {
        List<String> lines =
                text.lines().filter(line -> !line.isBlank()).limit(SAMPLED_LINES).toList();
        String best = ",";
        long most = 1;
        for (String separator : List.of(",", ";", "\t")) {
            long holding = lines.stream().filter(line -> line.contains(separator)).count();
            if (holding >= most) {
                best = separator;
                most = holding;
            }
        }
        return best;
    }
}
