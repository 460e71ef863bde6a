package org.orrery.estimator.bilstm.internal;

import java.util.Arrays;
import java.util.Random;

/** The parts of the one vector that holds all the network's weights, in their order there. */
enum Weights {
    FORWARD_KERNEL(Encoding.FEATURES + Network.UNITS, Network.GATES * Network.UNITS),
    FORWARD_BIAS(Network.GATES * Network.UNITS, 1),
    FORWARD_READOUT(Encoding.STEPS, Network.UNITS),
    BACKWARD_KERNEL(Encoding.FEATURES + Network.UNITS, Network.GATES * Network.UNITS),
    BACKWARD_BIAS(Network.GATES * Network.UNITS, 1),
    BACKWARD_READOUT(Encoding.STEPS, Network.UNITS);

    final int rows;
    final int columns;

    Weights(int rows, int columns) {
        this.rows = rows;
        this.columns = columns;
    }

    static int total() {
        return Arrays.stream(values()).mapToInt(Weights::size).sum();
    }

    /** Glorot's random kernels. The readouts are zero, so these weights predict no change. */
    static float[] initial(Random random) {
        float[] weights = new float[total()];
        for (Weights kernel : new Weights[] {FORWARD_KERNEL, BACKWARD_KERNEL}) {
            double limit = Math.sqrt(6.0 / (kernel.rows + kernel.columns));
            for (int i = kernel.start(); i < kernel.start() + kernel.size(); i++) {
                weights[i] = (float) random.nextDouble(-limit, limit);
            }
        }
        return weights;
    }

    int size() {
        return rows * columns;
    }

    int start() {
        return Arrays.stream(values())
                .takeWhile(part -> part != this)
                .mapToInt(Weights::size)
                .sum();
    }
}
