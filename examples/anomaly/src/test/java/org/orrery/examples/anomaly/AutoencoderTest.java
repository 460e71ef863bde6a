package org.orrery.examples.anomaly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.Test;

public class AutoencoderTest {
    private static final double NUDGE = 1e-6;

    @Test
    public void gradientMatchesFiniteDifferences() {
        Autoencoder network = new Autoencoder(5, new Random(1));
        // Errors both under and over 1, to cover both arms of the loss.
        double[] window = {0.2, -0.4, 3, -2.5, 0.1};
        network.addGradient(window);

        for (Layer layer : network.layers) {
            for (int i = 0; i < layer.weights.length; i++) {
                double weight = layer.weights[i];
                layer.weights[i] = weight + NUDGE;
                double above = huberLoss(network, window);
                layer.weights[i] = weight - NUDGE;
                double below = huberLoss(network, window);
                layer.weights[i] = weight;
                assertThat(layer.gradient[i])
                        .isCloseTo((above - below) / (2 * NUDGE), within(1e-6));
            }
        }
    }

    @Test
    public void learnsTheShapesThatItSawAndNoOthers() {
        Random random = new Random(1);
        Autoencoder network = new Autoencoder(8, random);
        network.train(() -> wave(0.5, 2 * Math.PI * random.nextDouble()));

        assertThat(huberLoss(network, wave(0.5, 1))).isLessThan(0.001);
        assertThat(huberLoss(network, wave(2.5, 1))).isGreaterThan(0.5);
    }

    @Test
    public void trainingRepeatsToTheLastBit() {
        double[] signal = new Random(1).doubles(200).toArray();
        assertThat(new Member(1).errors(signal)).isEqualTo(new Member(1).errors(signal));
    }

    private static double[] wave(double frequency, double phase) {
        return IntStream.range(0, 8)
                .mapToDouble(i -> StrictMath.sin(frequency * i + phase))
                .toArray();
    }

    private static double huberLoss(Autoencoder network, double[] window) {
        double[] rebuilt = network.rebuild(window);
        double loss = 0;
        for (int i = 0; i < window.length; i++) {
            double error = Math.abs(rebuilt[i] - window[i]);
            loss += error < 1 ? error * error / 2 : error - 0.5;
        }
        return loss;
    }
}
