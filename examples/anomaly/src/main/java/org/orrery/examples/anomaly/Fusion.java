package org.orrery.examples.anomaly;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Turns the members' errors into one score for each row, and the high scores into anomalies. */
final class Fusion {
    /** A score is an error divided by its view's limit. */
    static final double ALARM_SCORE = 1;

    private static final int MAX_BLOCKS = 20;
    private static final int MIN_BLOCK_ROWS = 16;
    private static final double LIMIT_MEDIANS = 1.6;
    private static final double LIMIT_QUARTILE_RANGES = 1.5;

    /** In standard deviations. Where a signal is rebuilt perfectly, what is left is no anomaly. */
    private static final double MIN_LIMIT = 0.05;

    private static final int SMOOTHED_POINTS = 4;
    private static final double ECHO_SHARE = 0.5;
    private static final int MAX_JOINED_GAP_ROWS = 48;

    private final Map<View, double[]> viewScores = new EnumMap<>(View.class);
    private final double[] scores;

    /** Takes, for each view, the squared errors of each of its members. */
    Fusion(int rows, Map<View, List<double[]>> errors) {
        errors.forEach((view, members) -> viewScores.put(view, scores(view, members)));
        scores = new double[rows];
        // The highest, not the mean: most anomalies show in only one or two views.
        for (double[] ofView : viewScores.values()) {
            Arrays.setAll(scores, row -> Math.max(scores[row], ofView[row]));
        }
    }

    double[] scores() {
        return scores.clone();
    }

    List<Anomaly> anomalies() {
        List<Anomaly> anomalies = new ArrayList<>();
        int maxGapRows = Math.min(MAX_JOINED_GAP_ROWS, scores.length / MAX_BLOCKS);
        for (int row = 0; row < scores.length; row++) {
            for (Map.Entry<View, double[]> view : viewScores.entrySet()) {
                double score = view.getValue()[row];
                if (score <= ALARM_SCORE || isEcho(view.getKey(), row, score)) {
                    continue;
                }
                Anomaly here = new Anomaly(row, row, row, score, view.getKey());
                int last = anomalies.size() - 1;
                if (last >= 0 && row - anomalies.get(last).lastRow() <= maxGapRows) {
                    anomalies.set(last, anomalies.get(last).joinedWith(here));
                } else {
                    anomalies.add(here);
                }
            }
        }
        return anomalies;
    }

    /**
     * An anomaly spoils every window that holds it, and so raises the scores of sound rows nearby.
     */
    private boolean isEcho(View view, int row, double score) {
        int reach = View.WINDOW_POINTS * view.rowsPerPoint(scores.length);
        int from = Math.max(0, row - reach);
        int to = Math.min(scores.length, row + reach + 1);
        return score < ECHO_SHARE * Doubles.max(scores, from, to);
    }

    private static double[] scores(View view, List<double[]> members) {
        double[] squares = new double[members.get(0).length];
        for (double[] member : members) {
            Arrays.setAll(squares, row -> squares[row] + member[row] / members.size());
        }
        int smoothedRows =
                view == View.SHORT ? 1 : SMOOTHED_POINTS * view.rowsPerPoint(squares.length);
        double[] errors =
                Arrays.stream(Doubles.movingMean(squares, smoothedRows)).map(Math::sqrt).toArray();
        double limit = limit(errors);
        return Arrays.stream(errors).map(error -> error / limit).toArray();
    }

    /**
     * A limit well above the worst error of a typical block of the series. Unlike a quantile of all
     * rows, it lets a sound series go without alarms, and takes spikes that come often as normal.
     */
    private static double limit(double[] errors) {
        int rows = errors.length;
        int blocks = Math.min(MAX_BLOCKS, rows / MIN_BLOCK_ROWS);
        double[] worst = new double[blocks];
        Arrays.setAll(
                worst,
                block -> Doubles.max(errors, block * rows / blocks, (block + 1) * rows / blocks));
        double quartileRange = Doubles.quantile(worst, 0.75) - Doubles.quantile(worst, 0.25);
        double limit =
                LIMIT_MEDIANS * Doubles.quantile(worst, 0.5)
                        + LIMIT_QUARTILE_RANGES * quartileRange;
        return Math.max(limit, MIN_LIMIT);
    }
}
