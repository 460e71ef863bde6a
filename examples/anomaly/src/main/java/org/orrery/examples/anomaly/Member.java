package org.orrery.examples.anomaly;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * One autoencoder of the ensemble. The series is cut into stripes, and the two members of a view
 * learn from alternate ones: what happened only once is new to at least one of them.
 *
 * @param number from 1 to {@link #COUNT}, and also the seed
 */
record Member(int number) {
    private static final int PER_VIEW = 2;
    private static final int STRIPES = 8;
    private static final List<View> VIEWS = List.of(View.values());
    static final int COUNT = PER_VIEW * VIEWS.size();

    View view() {
        return VIEWS.get((number - 1) / PER_VIEW);
    }

    /** Trains on the view's signal, and gives each row's mean squared error over its windows. */
    double[] errors(double[] signal) {
        int stride = view().rowsPerPoint(signal.length);
        // The outermost rows only repeat the nearest whole point, which would look like a fault.
        int margin = stride / 2;
        double[] inner = errors(Arrays.copyOfRange(signal, margin, signal.length - margin), stride);
        return IntStream.range(0, signal.length)
                .mapToDouble(row -> inner[Math.max(0, Math.min(row - margin, inner.length - 1))])
                .toArray();
    }

    private double[] errors(double[] signal, int stride) {
        int rows = signal.length;
        int span = (View.WINDOW_POINTS - 1) * stride;
        Scaled scaled = Scaled.of(signal);
        int[] ownStarts =
                IntStream.range(0, rows - span)
                        .filter(start -> learnsFrom(start + span / 2, rows))
                        .toArray();

        Random random = new Random(number);
        Autoencoder network = new Autoencoder(View.WINDOW_POINTS, random);
        network.train(
                () -> window(scaled.usual(), ownStarts[random.nextInt(ownStarts.length)], stride));

        double[] errors = new double[rows];
        int[] windows = new int[rows];
        for (int start = 0; start < rows - span; start++) {
            double[] rebuilt = network.rebuild(window(scaled.usual(), start, stride));
            for (int point = 0; point < rebuilt.length; point++) {
                int row = start + point * stride;
                double error = rebuilt[point] - scaled.actual()[row];
                errors[row] += error * error;
                windows[row]++;
            }
        }
        Arrays.setAll(errors, row -> errors[row] / windows[row]);
        return errors;
    }

    private boolean learnsFrom(int row, int rows) {
        int stripe = row * STRIPES / rows;
        return stripe % PER_VIEW == number % PER_VIEW;
    }

    private static double[] window(double[] signal, int start, int stride) {
        double[] window = new double[View.WINDOW_POINTS];
        for (int point = 0; point < window.length; point++) {
            window[point] = signal[start + point * stride];
        }
        return window;
    }
}
