package org.orrery.kit;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.Test;
import org.orrery.api.estimate.Forecaster;

/** What a node relies on in a {@link Forecaster}. It says nothing of how good the forecasts are. */
public abstract class ForecasterContract extends Contract {
    private static final int HORIZON = 10;

    /** The forecaster to be tested. */
    protected abstract Forecaster forecaster();

    @Test
    public void itHasAName() {
        assertNamed(forecaster());
    }

    @Test
    public void anyHistoryGivesAModelWithANumberForEachPast() throws InterruptedException {
        Random random = new Random(0);
        for (List<double[]> history :
                List.of(
                        List.<double[]>of(),
                        List.of(new double[0], new double[] {1}),
                        List.of(new double[300]),
                        List.of(
                                random.doubles(300).toArray(),
                                random.doubles(5, 0, 1e6).toArray()))) {
            try (Forecaster.Model model = forecaster().train(history, HORIZON)) {
                assertTrue("it looks back on no value", model.lookback() > 0);
                double[] forecasts =
                        model.forecast(
                                List.of(
                                        new double[model.lookback()],
                                        random.doubles(model.lookback()).toArray()));
                assertEquals("forecasts for two pasts", 2, forecasts.length);
                assertTrue(
                        Arrays.toString(forecasts),
                        Arrays.stream(forecasts).allMatch(Double::isFinite));
            }
        }
    }

    @Test
    public void itLeavesTheHostsHistoryAsItWas() throws InterruptedException {
        double[] series = new Random(0).doubles(300).toArray();
        try (Forecaster.Model model = forecaster().train(List.of(series), HORIZON)) {
            double[] past = new Random(1).doubles(model.lookback()).toArray();
            model.forecast(List.of(past));
            assertArrayEquals(new Random(0).doubles(300).toArray(), series, 0);
            assertArrayEquals(new Random(1).doubles(model.lookback()).toArray(), past, 0);
        }
    }
}
