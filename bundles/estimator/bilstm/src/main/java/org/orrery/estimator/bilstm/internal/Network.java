package org.orrery.estimator.bilstm.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.orrery.estimator.tensorflow.Computation;
import org.orrery.estimator.tensorflow.Computation.Feed;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * The bidirectional LSTM as a TensorFlow graph. The graph keeps no state: weights go in with each
 * run and come back out. So one serves all models and threads, and a model has nothing to leak.
 */
final class Network implements AutoCloseable {
    /** In each direction. */
    static final int UNITS = 12;

    static final int GATES = 4;

    private final Computation computation;

    private final Operand<TFloat32> weights;
    private final Operand<TFloat32> inputs;
    private final Operand<TFloat32> spreads;
    private final Operand<TFloat32> changes;

    private final Operand<TFloat32> predicted;
    private final Operand<TFloat32> loss;
    private final Operand<TFloat32> gradient;
    private final Adam adam;

    Network() throws InterruptedException {
        computation = Computation.open();
        Ops tf = computation.ops();
        weights = tf.placeholder(TFloat32.class);
        inputs = tf.placeholder(TFloat32.class);
        spreads = tf.placeholder(TFloat32.class);
        changes = tf.placeholder(TFloat32.class);

        Operand<TFloat32> byPast =
                tf.reshape(inputs, tf.array(-1, Encoding.STEPS, Encoding.FEATURES));
        Operand<TFloat32> byStep = tf.linalg.transpose(byPast, tf.array(1, 0, 2));
        Direction forward =
                new Direction(
                        tf,
                        byStep,
                        part(tf, Weights.FORWARD_KERNEL),
                        part(tf, Weights.FORWARD_BIAS),
                        part(tf, Weights.FORWARD_READOUT));
        Direction backward =
                new Direction(
                        tf,
                        tf.reverse(byStep, tf.array(0)),
                        part(tf, Weights.BACKWARD_KERNEL),
                        part(tf, Weights.BACKWARD_BIAS),
                        part(tf, Weights.BACKWARD_READOUT));
        predicted = tf.math.mul(tf.math.add(forward.output(), backward.output()), spreads);

        Operand<TFloat32> errors = tf.math.sub(predicted, changes);
        loss = tf.math.mean(tf.math.square(errors), tf.constant(0));
        Operand<TFloat32> byOutput =
                tf.math.div(
                        tf.math.mul(tf.math.add(errors, errors), spreads),
                        tf.dtypes.cast(tf.size(errors), TFloat32.class));
        gradient =
                tf.concat(
                        Stream.of(forward, backward)
                                .flatMap(direction -> direction.gradients(byOutput).stream())
                                .<Operand<TFloat32>>map(part -> tf.reshape(part, tf.array(-1)))
                                .toList(),
                        tf.constant(0));
        adam = new Adam(tf, weights, gradient);
    }

    private Operand<TFloat32> part(Ops tf, Weights part) {
        return tf.reshape(
                tf.slice(weights, tf.array(part.start()), tf.array(part.size())),
                tf.array(part.rows, part.columns));
    }

    /** The change that follows each past of the batch. */
    float[] predict(float[] with, Batch batch) {
        return computation.atOnce(given(with, batch), List.of(predicted)).get(0);
    }

    /** The mean squared error of the batch's predicted changes. */
    double loss(float[] with, Batch batch) {
        return computation.inBackground(given(with, batch), List.of(loss)).get(0)[0];
    }

    /** How {@link #loss} varies with each weight. */
    float[] gradient(float[] with, Batch batch) {
        return computation.inBackground(given(with, batch), List.of(gradient)).get(0);
    }

    /** One step down the gradient. */
    Adam.State learn(Adam.State state, Batch batch) {
        List<Feed> given = new ArrayList<>(given(state.weights(), batch));
        given.addAll(adam.given(state));
        return state.next(computation.inBackground(given, adam.wanted()));
    }

    private List<Feed> given(float[] with, Batch batch) {
        return List.of(
                new Feed(weights, with),
                new Feed(inputs, batch.inputs()),
                new Feed(spreads, batch.spreads()),
                new Feed(changes, batch.changes()));
    }

    @Override
    public void close() {
        computation.close();
    }
}
