package org.orrery.commands.internal.base;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words, numbers and tables for people. */
public final class Text {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    private static final List<String> BYTE_UNITS = List.of("B", "kB", "MB", "GB", "TB");

    private Text() {}

    /** Text that cannot steer a terminal, whatever a task or a job's author put into it. */
    public static String printable(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }

    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** A time, to the precision that matters. */
    public static String seconds(double seconds) {
        return String.format(Locale.ROOT, seconds < 10 ? "%.2f s" : "%.1f s", seconds);
    }

    /** Nodes, with the mode that they run a task in if it states any. */
    public static String where(String nodes, @Nullable String mode) {
        return mode == null ? nodes : nodes + " (" + mode + ")";
    }

    public static String decimal(double number) {
        return String.format(Locale.ROOT, "%.1f", number);
    }

    public static String percent(double share) {
        return Math.round(share * 100) + "%";
    }

    /** A size in the decimal unit that suits it. */
    public static String bytes(long bytes) {
        int unit = 0;
        double size = (double) bytes;
        for (; size >= 999.5 && unit < BYTE_UNITS.size() - 1; unit++) {
            size /= 1000;
        }
        return (unit > 0 && size < 10 ? decimal(size) : Math.round(size))
                + " "
                + BYTE_UNITS.get(unit);
    }

    /** A number of things. */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** Rows under a heading, in columns. */
    public static String table(List<String> heading, Stream<List<String>> rows) {
        List<List<String>> all = Stream.concat(Stream.of(heading), rows).toList();
        int[] widths = new int[heading.size()];
        for (List<String> row : all) {
            Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
        }
        StringJoiner lines = new StringJoiner("\n");
        for (List<String> row : all) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                line.append(row.get(column))
                        .append(" ".repeat(widths[column] + 2 - row.get(column).length()));
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines.toString();
    }
}
