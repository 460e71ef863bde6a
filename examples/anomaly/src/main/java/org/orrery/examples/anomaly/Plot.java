package org.orrery.examples.anomaly;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws the series above its scores, with the anomalies shaded, as SVG. Rows are evenly spaced. */
record Plot(String name, Series series, double[] scores, List<Anomaly> anomalies) {
    private static final int WIDTH = 1200;
    private static final int HEIGHT = 560;
    private static final int LEFT = 100;
    private static final int COLUMNS = 1070;
    private static final int VALUES_TOP = 76;
    private static final int VALUES_BOTTOM = 370;
    private static final int SCORES_TOP = 410;
    private static final int SCORES_BOTTOM = 520;
    private static final int TOP_SCORE = 3;
    private static final int TIME_LABELS = 5;
    private static final int MIN_BAND_WIDTH = 5;
    private static final int MAX_TITLE_CHARS = 90;
    private static final String GRID = "#d9d9d9";
    private static final String ALARM = "#d55e00";

    /** A strip of the picture, and the numbers at its edges. */
    private record Panel(int top, int bottom, double low, double high) {
        double y(double value) {
            double share = low < high ? (Math.min(value, high) - low) / (high - low) : 0.5;
            return bottom - share * (bottom - top);
        }
    }

    String svg() {
        Svg svg = new Svg(WIDTH, HEIGHT);
        svg.heading(
                LEFT,
                30,
                name.codePoints()
                        .limit(MAX_TITLE_CHARS)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()));
        svg.text(
                LEFT,
                54,
                "start",
                String.format(
                        Locale.ROOT,
                        "%,d rows. Anomalies (shaded): %d.",
                        series.size(),
                        anomalies.size()));
        for (Anomaly anomaly : anomalies) {
            double width = Math.max(MIN_BAND_WIDTH, x(anomaly.lastRow()) - x(anomaly.firstRow()));
            double left = (x(anomaly.firstRow()) + x(anomaly.lastRow()) - width) / 2;
            svg.box(left, VALUES_TOP, width, VALUES_BOTTOM - VALUES_TOP, "#f8c9a5");
            svg.box(left, SCORES_TOP, width, SCORES_BOTTOM - SCORES_TOP, "#f8c9a5");
        }
        drawValues(svg);
        drawScores(svg);
        drawTimes(svg);
        return svg.document();
    }

    private void drawValues(Svg svg) {
        double[] values = series.values();
        DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        Panel panel = new Panel(VALUES_TOP, VALUES_BOTTOM, range.getMin(), range.getMax());
        for (BigDecimal tick : ticks(panel.low(), panel.high())) {
            String plain = tick.stripTrailingZeros().toPlainString();
            String label = plain.length() <= 11 ? plain : tick.stripTrailingZeros().toString();
            drawLevel(svg, panel.y(tick.doubleValue()), label, GRID);
        }
        drawCurve(svg, panel, values, "#0b5c9c");
    }

    private void drawScores(Svg svg) {
        Panel panel = new Panel(SCORES_TOP, SCORES_BOTTOM, 0, TOP_SCORE);
        svg.text(
                LEFT,
                SCORES_TOP - 10,
                "start",
                "Score: how badly the autoencoders rebuild each row");
        drawLevel(svg, panel.y(0), "0", GRID);
        drawLevel(svg, panel.y(Fusion.ALARM_SCORE), "limit: 1", ALARM);
        drawLevel(svg, panel.y(TOP_SCORE), TOP_SCORE + " or more", GRID);
        drawCurve(svg, panel, scores, "#444444");
    }

    private void drawTimes(Svg svg) {
        for (int label = 0; label < TIME_LABELS; label++) {
            int row = label * (series.size() - 1) / (TIME_LABELS - 1);
            String anchor = label == 0 ? "start" : label == TIME_LABELS - 1 ? "end" : "middle";
            svg.line(new double[] {x(row), SCORES_BOTTOM, x(row), SCORES_BOTTOM + 6}, "#444444");
            svg.text(x(row), SCORES_BOTTOM + 22, anchor, series.readings().get(row).time().text());
        }
    }

    private static void drawLevel(Svg svg, double y, String label, String colour) {
        svg.line(new double[] {LEFT, y, LEFT + COLUMNS, y}, colour);
        svg.text(LEFT - 8, y + 4, "end", label);
    }

    /**
     * Keeps the lowest and highest row of each pixel column: the file stays small, and no spike is
     * lost.
     */
    private void drawCurve(Svg svg, Panel panel, double[] values, String colour) {
        DoubleStream.Builder points = DoubleStream.builder();
        int columns = Math.min(COLUMNS, values.length);
        for (int column = 0; column < columns; column++) {
            int lowest = column * values.length / columns;
            int highest = lowest;
            for (int row = lowest; row < (column + 1) * values.length / columns; row++) {
                lowest = values[row] < values[lowest] ? row : lowest;
                highest = values[row] > values[highest] ? row : highest;
            }
            IntStream.of(lowest, highest)
                    .sorted()
                    .distinct()
                    .forEach(row -> points.add(x(row)).add(panel.y(values[row])));
        }
        svg.line(points.build().toArray(), colour);
    }

    private double x(int row) {
        return LEFT + (double) COLUMNS * row / (series.size() - 1);
    }

    /** A few round numbers from low to high: multiples of 1, 2 or 5 times a power of ten. */
    private static List<BigDecimal> ticks(double low, double high) {
        BigDecimal first = BigDecimal.valueOf(low);
        BigDecimal last = BigDecimal.valueOf(high);
        if (low == high) {
            return List.of(first);
        }
        BigDecimal quarter = last.subtract(first).divide(BigDecimal.valueOf(4), new MathContext(1));
        int digit = quarter.unscaledValue().intValue();
        BigDecimal step = BigDecimal.valueOf(digit >= 5 ? 5 : Math.min(digit, 2), quarter.scale());
        return Stream.iterate(
                        first.divide(step, 0, RoundingMode.CEILING).multiply(step),
                        tick -> tick.compareTo(last) <= 0,
                        step::add)
                .toList();
    }
}
