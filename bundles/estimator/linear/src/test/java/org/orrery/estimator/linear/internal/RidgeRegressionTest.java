package org.orrery.estimator.linear.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.Test;

public class RidgeRegressionTest {
    @Test
    public void aSlightPullRecoversTheWeightsOfCorrelatedInputs() {
        Random random = new Random(1);
        RidgeRegression regression = new RidgeRegression(3);
        for (int example = 0; example < 100; example++) {
            double[] inputs = random.doubles(3).toArray();
            regression.add(inputs, 2 * inputs[0] - 3 * inputs[1] + 0.5 * inputs[2]);
        }
        assertThat(regression.solve(1e-9)).containsExactly(new double[] {2, -3, 0.5}, within(1e-6));
    }

    @Test
    public void asManyExamplesAsThePriorMoveAWeightHalfWay() {
        RidgeRegression regression = new RidgeRegression(1);
        regression.add(new double[] {3}, 12);
        regression.add(new double[] {-3}, -12);
        assertThat(regression.solve(2)).containsExactly(2);
    }

    @Test
    public void inputsThatAreAlwaysEqualShareTheirWeight() {
        RidgeRegression regression = new RidgeRegression(2);
        regression.add(new double[] {1, 1}, 3);
        assertThat(regression.solve(1)).containsExactly(new double[] {1, 1}, within(1e-12));
    }
}
