package org.orrery.examples.anomaly;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Builds an SVG document. Text is escaped; colours and anchors are the caller's constants. */
final class Svg {
    private final StringBuilder markup = new StringBuilder();

    Svg(int width, int height) {
        markup.append(
                        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 "
                                + width
                                + " "
                                + height
                                + "'")
                .append(" font-family='sans-serif' font-size='14' fill='#222222'>\n");
        box(0, 0, width, height, "white");
    }

    void box(double x, double y, double width, double height, String colour) {
        add(
                "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'/>\n",
                x, y, width, height, colour);
    }

    /** Joins points, given as x, y, x, y and so on. */
    void line(double[] coordinates, String colour) {
        String points =
                Arrays.stream(coordinates)
                        .mapToObj(coordinate -> Double.toString(Math.round(coordinate * 10) / 10.0))
                        .collect(Collectors.joining(" "));
        add(
                "<polyline fill='none' stroke='%s' stroke-linejoin='round' points='%s'/>\n",
                colour, points);
    }

    void heading(double x, double y, String text) {
        add(
                "<text x='%.1f' y='%.1f' font-size='20' font-weight='bold'>%s</text>\n",
                x, y, escape(text));
    }

    void text(double x, double y, String anchor, String text) {
        add("<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>\n", x, y, anchor, escape(text));
    }

    String document() {
        return markup + "</svg>\n";
    }

    private void add(String template, Object... arguments) {
        markup.append(String.format(Locale.ROOT, template, arguments));
    }

    private static String escape(String text) {
        // XML forbids control characters and the last two of the basic plane, even as references.
        return text.replaceAll("[\\p{Cc}\\x{FFFE}\\x{FFFF}]", "?")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }
}
