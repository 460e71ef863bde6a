package org.orrery.estimator.bilstm.internal;

import java.util.List;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.op.nn.BlockLSTM;
import org.tensorflow.op.nn.BlockLSTMGrad;
import org.tensorflow.types.TFloat32;
import org.tensorflow.types.TInt32;
import org.tensorflow.types.TInt64;

/** The operations of one LSTM, which reads the steps in the order given, and of its readout. */
final class Direction {
    private final Ops tf;
    private final Operand<TInt64> length;
    private final Operand<TFloat32> steps;
    private final Operand<TFloat32> blank;
    private final Operand<TFloat32> noPeephole;
    private final Operand<TFloat32> kernel;
    private final Operand<TFloat32> bias;
    private final Operand<TFloat32> readout;
    private final BlockLSTM<TFloat32> lstm;

    /**
     * Adds the LSTM to a graph.
     *
     * @param steps by step, example and feature
     */
    Direction(
            Ops tf,
            Operand<TFloat32> steps,
            Operand<TFloat32> kernel,
            Operand<TFloat32> bias,
            Operand<TFloat32> readout) {
        this.tf = tf;
        this.steps = steps;
        this.kernel = kernel;
        this.bias = tf.reshape(bias, tf.array(-1));
        this.readout = tf.expandDims(readout, tf.constant(1));
        length = tf.constant((long) Encoding.STEPS);
        Operand<TInt32> examples = tf.gather(tf.shape(steps), tf.constant(1), tf.constant(0));
        blank = tf.fill(tf.stack(List.of(examples, tf.constant(Network.UNITS))), tf.constant(0f));
        noPeephole = tf.constant(new float[Network.UNITS]);
        lstm =
                BlockLSTM.create(
                        tf.scope(),
                        length,
                        steps,
                        blank,
                        blank,
                        kernel,
                        noPeephole,
                        noPeephole,
                        noPeephole,
                        this.bias);
    }

    /** Its share of each example's output, which reads the state after every step. */
    Operand<TFloat32> output() {
        Operand<TFloat32> byUnit = tf.sum(tf.math.mul(lstm.h(), readout), tf.constant(0));
        return tf.sum(byUnit, tf.constant(1));
    }

    /**
     * The gradients of the kernel, the bias and the readout. They are spelt out, since TensorFlow
     * differentiates {@code BlockLSTM} only from Python.
     *
     * @param byOutput the gradient of each example's output
     */
    List<Operand<TFloat32>> gradients(Operand<TFloat32> byOutput) {
        Operand<TFloat32> spread = tf.reshape(byOutput, tf.array(1, -1, 1));
        BlockLSTMGrad<TFloat32> through =
                BlockLSTMGrad.create(
                        tf.scope(),
                        length,
                        steps,
                        blank,
                        blank,
                        kernel,
                        noPeephole,
                        noPeephole,
                        noPeephole,
                        bias,
                        lstm.i(),
                        lstm.cs(),
                        lstm.f(),
                        lstm.o(),
                        lstm.ci(),
                        lstm.co(),
                        lstm.h(),
                        tf.zerosLike(lstm.cs()),
                        tf.math.mul(spread, readout),
                        false);
        return List.of(
                through.wGrad(),
                through.bGrad(),
                tf.sum(tf.math.mul(lstm.h(), spread), tf.constant(1)));
    }
}
