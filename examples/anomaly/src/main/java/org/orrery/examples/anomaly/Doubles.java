package org.orrery.examples.anomaly;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Arithmetic on arrays, and their form on disk. Sums run in one order, so every JVM agrees. */
final class Doubles {
    private Doubles() {}

    static double mean(double[] values, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += values[i];
        }
        return sum / (to - from);
    }

    static double max(double[] values, int from, int to) {
        double max = values[from];
        for (int i = from; i < to; i++) {
            max = Math.max(max, values[i]);
        }
        return max;
    }

    static double standardDeviation(double[] values) {
        double mean = mean(values, 0, values.length);
        double[] squares =
                Arrays.stream(values).map(value -> (value - mean) * (value - mean)).toArray();
        return Math.sqrt(mean(squares, 0, squares.length));
    }

    /** Interpolates between the two nearest values. */
    static double quantile(double[] values, double share) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        double rank = share * (sorted.length - 1);
        int below = (int) rank;
        int above = Math.min(below + 1, sorted.length - 1);
        return sorted[below] + (rank - below) * (sorted[above] - sorted[below]);
    }

    /**
     * Centred means of {@code width} values. At either end, the window stops and does not shrink.
     */
    static double[] movingMean(double[] values, int width) {
        double[] means = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            int from = Math.max(0, Math.min(i - width / 2, values.length - width));
            means[i] = mean(values, from, from + width);
        }
        return means;
    }

    static void write(Path file, double[] values) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Double.BYTES);
        bytes.asDoubleBuffer().put(values);
        Files.write(file, bytes.array());
    }

    static double[] read(Path file) throws IOException {
        DoubleBuffer stored = ByteBuffer.wrap(Files.readAllBytes(file)).asDoubleBuffer();
        double[] values = new double[stored.remaining()];
        stored.get(values);
        return values;
    }
}
