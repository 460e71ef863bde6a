package org.orrery.estimator.bilstm.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;

public class NetworkTest {
    private static final int PAST = Encoding.STEPS * Encoding.FEATURES;

    private final Random random = new Random(1);
    private Network network;

    @Before
    public void open() throws InterruptedException {
        network = new Network();
    }

    @After
    public void close() {
        network.close();
    }

    @Test
    public void theGradientOfEveryPartIsTheSlopeOfTheLoss() {
        float[] weights = noise(Weights.total());
        Batch batch = new Batch(noise(3 * PAST), new float[] {0.5f, 1, 2}, noise(3));
        float[] gradient = network.gradient(weights, batch);
        float nudge = 0.01f;

        for (Weights part : Weights.values()) {
            for (int i : random.ints(10, part.start(), part.start() + part.size()).toArray()) {
                double rise =
                        network.loss(nudged(weights, i, nudge), batch)
                                - network.loss(nudged(weights, i, -nudge), batch);
                assertThat((double) gradient[i])
                        .as("%s, at %s", part, i)
                        .isCloseTo(
                                rise / (2 * nudge), within(0.001 + 0.01 * Math.abs(gradient[i])));
            }
        }
    }

    @Test
    public void itsTwoHalvesReadThePastFromOppositeEnds() {
        int oldest = 0;
        int newest = PAST - 1;

        assertThat(firstStateHeeds(Weights.FORWARD_READOUT, oldest)).isTrue();
        assertThat(firstStateHeeds(Weights.FORWARD_READOUT, newest)).isFalse();
        assertThat(firstStateHeeds(Weights.BACKWARD_READOUT, oldest)).isFalse();
        assertThat(firstStateHeeds(Weights.BACKWARD_READOUT, newest)).isTrue();
    }

    /** Whether one input bears on the state of a direction after its first step. */
    private boolean firstStateHeeds(Weights readout, int input) {
        float[] weights = Weights.initial(random);
        Arrays.fill(weights, readout.start(), readout.start() + Network.UNITS, 1);
        float[] past = noise(PAST);
        return predict(weights, past) != predict(weights, nudged(past, input, 1));
    }

    private float predict(float[] weights, float[] past) {
        return network.predict(weights, new Batch(past, new float[] {1}, new float[1]))[0];
    }

    private float[] noise(int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = random.nextFloat(-0.5f, 0.5f);
        }
        return values;
    }

    private static float[] nudged(float[] values, int index, float by) {
        float[] copy = values.clone();
        copy[index] += by;
        return copy;
    }
}
