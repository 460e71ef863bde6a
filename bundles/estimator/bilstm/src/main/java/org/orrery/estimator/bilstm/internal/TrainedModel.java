package org.orrery.estimator.bilstm.internal;

import java.util.List;
import org.orrery.api.estimate.Forecaster;

/**
 * Weights, and the network to run them in. It forecasts for as long as its forecaster is active.
 */
record TrainedModel(Network network, Encoding encoding, float[] weights)
        implements Forecaster.Model {
    /** Bounds the memory of one run. */
    private static final int MAX_BATCH = 256;

    @Override
    public int lookback() {
        return encoding.lookback();
    }

    @Override
    public double[] forecast(List<double[]> pasts) {
        double[] forecasts = new double[pasts.size()];
        for (int from = 0; from < pasts.size(); from += MAX_BATCH) {
            List<double[]> some = pasts.subList(from, Math.min(pasts.size(), from + MAX_BATCH));
            float[] outputs =
                    network.predict(
                            weights, encoding.encode(some.stream().map(this::example).toList()));
            for (int i = 0; i < outputs.length; i++) {
                forecasts[from + i] = some.get(i)[lookback() - 1] + encoding.decode(outputs[i]);
            }
        }
        return forecasts;
    }

    private Example example(double[] past) {
        if (past.length != lookback()) {
            throw new IllegalArgumentException(
                    "a past must have " + lookback() + " values, not " + past.length);
        }
        return Example.after(past);
    }
}
