package org.orrery.examples.anomaly;

import java.util.Arrays;

/** The Adam optimiser, for the weights of one layer. */
final class Adam {
    private static final double MEAN_DECAY = 0.9;
    private static final double SQUARE_DECAY = 0.99;
    private static final double EPSILON = 1e-8;

    private final Layer layer;
    private final double[] mean;
    private final double[] meanSquare;
    private int steps;

    Adam(Layer layer) {
        this.layer = layer;
        mean = new double[layer.weights.length];
        meanSquare = new double[layer.weights.length];
    }

    /** Moves the weights against the layer's gradient, and clears it. */
    void step(double learningRate) {
        steps++;
        double meanShare = 1 - StrictMath.pow(MEAN_DECAY, steps);
        double squareShare = 1 - StrictMath.pow(SQUARE_DECAY, steps);
        for (int i = 0; i < mean.length; i++) {
            double slope = layer.gradient[i];
            mean[i] += (1 - MEAN_DECAY) * (slope - mean[i]);
            meanSquare[i] += (1 - SQUARE_DECAY) * (slope * slope - meanSquare[i]);
            layer.weights[i] -=
                    learningRate
                            * (mean[i] / meanShare)
                            / (Math.sqrt(meanSquare[i] / squareShare) + EPSILON);
        }
        Arrays.fill(layer.gradient, 0);
    }
}
