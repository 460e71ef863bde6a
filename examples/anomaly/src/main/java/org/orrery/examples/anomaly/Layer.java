package org.orrery.examples.anomaly;

import java.util.Arrays;
import java.util.Random;

/**
 * A fully connected layer. It reuses its arrays, so a result lasts until the next call.
 *
 * <p>It squashes by softsign, x / (1 + |x|), which unlike tanh is the same on every processor.
 */
final class Layer {
    /** For each output, a weight for each input and then a bias. */
    final double[] weights;

    /** The loss's derivative by each weight, summed over the calls to {@link #backward}. */
    final double[] gradient;

    private final boolean squashes;
    private final double[] input;
    private final double[] output;
    private final double[] inputGradient;

    Layer(int inputs, int outputs, boolean squashes, Random random) {
        this.squashes = squashes;
        input = new double[inputs];
        output = new double[outputs];
        inputGradient = new double[inputs];
        weights = new double[outputs * (inputs + 1)];
        gradient = new double[weights.length];
        double glorotBound = Math.sqrt(6.0 / (inputs + outputs));
        for (int i = 0; i < weights.length; i++) {
            boolean bias = i % (inputs + 1) == inputs;
            weights[i] = bias ? 0 : glorotBound * (2 * random.nextDouble() - 1);
        }
    }

    double[] forward(double[] values) {
        System.arraycopy(values, 0, input, 0, input.length);
        for (int out = 0; out < output.length; out++) {
            int first = out * (input.length + 1);
            double sum = weights[first + input.length];
            for (int in = 0; in < input.length; in++) {
                sum += weights[first + in] * input[in];
            }
            output[out] = squashes ? sum / (1 + Math.abs(sum)) : sum;
        }
        return output;
    }

    /** Turns the loss's derivative by the last output into that by the last input. */
    double[] backward(double[] outputGradient) {
        Arrays.fill(inputGradient, 0);
        for (int out = 0; out < output.length; out++) {
            double slopeRoot = squashes ? 1 - Math.abs(output[out]) : 1;
            double delta = outputGradient[out] * slopeRoot * slopeRoot;
            int first = out * (input.length + 1);
            gradient[first + input.length] += delta;
            for (int in = 0; in < input.length; in++) {
                gradient[first + in] += delta * input[in];
                inputGradient[in] += delta * weights[first + in];
            }
        }
        return inputGradient;
    }
}
