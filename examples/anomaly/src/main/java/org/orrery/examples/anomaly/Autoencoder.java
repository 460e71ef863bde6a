package org.orrery.examples.anomaly;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** A network that rebuilds a window from a code of a few numbers, so only common shapes survive. */
final class Autoencoder {
    private static final int HIDDEN_UNITS = 24;
    private static final int CODE_UNITS = 4;
    private static final int STEPS = 4000;
    private static final int BATCH_WINDOWS = 16;
    private static final double FIRST_LEARNING_RATE = 0.01;

    final List<Layer> layers;

    Autoencoder(int points, Random random) {
        layers =
                List.of(
                        new Layer(points, HIDDEN_UNITS, true, random),
                        new Layer(HIDDEN_UNITS, CODE_UNITS, false, random),
                        new Layer(CODE_UNITS, HIDDEN_UNITS, true, random),
                        new Layer(HIDDEN_UNITS, points, false, random));
    }

    /** The result lasts until the next call. */
    double[] rebuild(double[] window) {
        double[] values = window;
        for (Layer layer : layers) {
            values = layer.forward(values);
        }
        return values;
    }

    /** Takes a fixed number of steps, so a long series costs no more than a short one. */
    void train(Supplier<double[]> windows) {
        List<Adam> optimisers = layers.stream().map(Adam::new).toList();
        for (int step = 0; step < STEPS; step++) {
            for (int i = 0; i < BATCH_WINDOWS; i++) {
                addGradient(windows.get());
            }
            for (Adam optimiser : optimisers) {
                optimiser.step(FIRST_LEARNING_RATE * (STEPS - step) / STEPS);
            }
        }
    }

    /**
     * Adds to each layer the gradient of the window's Huber loss. That loss caps the pull of a
     * large error, so anomalies among the training windows teach little.
     */
    void addGradient(double[] window) {
        double[] rebuilt = rebuild(window);
        double[] gradient = new double[window.length];
        for (int point = 0; point < window.length; point++) {
            gradient[point] = Math.max(-1, Math.min(1, rebuilt[point] - window[point]));
        }
        for (int i = layers.size() - 1; i >= 0; i--) {
            gradient = layers.get(i).backward(gradient);
        }
    }
}
