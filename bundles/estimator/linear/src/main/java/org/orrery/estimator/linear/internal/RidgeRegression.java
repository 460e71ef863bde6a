package org.orrery.estimator.linear.internal;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Least squares with a pull of the weights towards zero. It keeps sums, not the examples. */
final class RidgeRegression {
    private final int size;

    /** The normal equations' upper triangle, with their right-hand side as a last column. */
    private final double[][] sums;

    private long examples;

    RidgeRegression(int size) {
        this.size = size;
        this.sums = new double[size][size + 1];
    }

    void add(double[] inputs, double target) {
        examples++;
        for (int row = 0; row < size; row++) {
            for (int column = row; column < size; column++) {
                sums[row][column] += inputs[row] * inputs[column];
            }
            sums[row][size] += inputs[row] * target;
        }
    }

    /**
     * The weights of the inputs.
     *
     * @param priorExamples the pull, as a number of typical examples that speak for weights of zero
     */
    double[] solve(double priorExamples) {
        double[] weights = new double[size];
        double squares = IntStream.range(0, size).mapToDouble(row -> sums[row][row]).sum();
        if (squares == 0) {
            return weights;
        }
        double[][] system = Arrays.stream(sums).map(double[]::clone).toArray(double[][]::new);
        // The pull makes the matrix positive definite, so elimination needs no pivoting.
        for (int pivot = 0; pivot < size; pivot++) {
            system[pivot][pivot] += priorExamples * squares / size / examples;
            for (int row = pivot + 1; row < size; row++) {
                double factor = system[pivot][row] / system[pivot][pivot];
                for (int column = row; column <= size; column++) {
                    system[row][column] -= factor * system[pivot][column];
                }
            }
        }
        for (int row = size - 1; row >= 0; row--) {
            double rest = system[row][size];
            for (int column = row + 1; column < size; column++) {
                rest -= system[row][column] * weights[column];
            }
            weights[row] = rest / system[row][row];
        }
        return weights;
    }
}
