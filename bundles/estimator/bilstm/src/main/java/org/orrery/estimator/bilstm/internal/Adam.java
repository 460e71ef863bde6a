package org.orrery.estimator.bilstm.internal;

import java.util.List;
import org.orrery.estimator.tensorflow.Computation.Feed;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * The operations of one step of Kingma and Ba's optimiser. TensorFlow's own would keep its state in
 * the graph.
 */
final class Adam {
    private static final double RATE = 0.004;
    private static final float MEAN_DECAY = 0.9f;
    private static final float SQUARE_DECAY = 0.999f;
    private static final float AVERAGE_DECAY = 0.98f;
    private static final float EPSILON = 1e-7f;

    /** The longest gradient. One burst of load would otherwise undo many steps. */
    private static final float MAX_NORM = 1;

    private final Operand<TFloat32> rate;
    private final Operand<TFloat32> average;
    private final Operand<TFloat32> mean;
    private final Operand<TFloat32> square;
    private final List<Operand<TFloat32>> nextState;

    Adam(Ops tf, Operand<TFloat32> weights, Operand<TFloat32> gradient) {
        rate = tf.placeholder(TFloat32.class);
        average = tf.placeholder(TFloat32.class);
        mean = tf.placeholder(TFloat32.class);
        square = tf.placeholder(TFloat32.class);

        Operand<TFloat32> norm = tf.math.sqrt(tf.sum(tf.math.square(gradient), tf.constant(0)));
        Operand<TFloat32> excess =
                tf.math.maximum(tf.constant(1f), tf.math.div(norm, tf.constant(MAX_NORM)));
        Operand<TFloat32> clipped = tf.math.div(gradient, excess);
        Operand<TFloat32> nextMean = blend(tf, mean, clipped, MEAN_DECAY);
        Operand<TFloat32> nextSquare = blend(tf, square, tf.math.square(clipped), SQUARE_DECAY);
        Operand<TFloat32> size = tf.math.add(tf.math.sqrt(nextSquare), tf.constant(EPSILON));
        Operand<TFloat32> next =
                tf.math.sub(weights, tf.math.div(tf.math.mul(rate, nextMean), size));
        nextState = List.of(next, blend(tf, average, next, AVERAGE_DECAY), nextMean, nextSquare);
    }

    private static Operand<TFloat32> blend(
            Ops tf, Operand<TFloat32> old, Operand<TFloat32> latest, float decay) {
        return tf.math.add(
                tf.math.mul(old, tf.constant(decay)), tf.math.mul(latest, tf.constant(1 - decay)));
    }

    /** What a step needs besides the weights and a batch. */
    List<Feed> given(State state) {
        return List.of(
                new Feed(rate, new float[] {state.rate()}),
                new Feed(average, state.average()),
                new Feed(mean, state.mean()),
                new Feed(square, state.square()));
    }

    /** What {@link State#next} takes. */
    List<Operand<TFloat32>> wanted() {
        return nextState;
    }

    /**
     * Where training stands.
     *
     * @param average of the latest weights, which is free of the noise of single batches
     * @param mean of the latest gradients
     * @param square the mean of their squares
     */
    record State(int steps, float[] weights, float[] average, float[] mean, float[] square) {
        static State startingAt(float[] weights) {
            return new State(
                    0, weights, weights, new float[weights.length], new float[weights.length]);
        }

        State next(List<float[]> parts) {
            return new State(steps + 1, parts.get(0), parts.get(1), parts.get(2), parts.get(3));
        }

        /** The size of the next step, corrected for moments that began at zero. */
        private float rate() {
            double meanShare = 1 - Math.pow(MEAN_DECAY, steps + 1);
            double squareShare = 1 - Math.pow(SQUARE_DECAY, steps + 1);
            return (float) (RATE * Math.sqrt(squareShare) / meanShare);
        }
    }
}
