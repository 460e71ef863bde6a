package org.orrery.estimator.linear.internal;

import java.util.List;
import java.util.stream.IntStream;
import org.orrery.api.PluginName;
import org.orrery.api.estimate.Forecaster;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.propertytypes.ServiceRanking;

/**
 * Forecasts by a blend of the last value, three moving means and two autoregressions.
 *
 * <p>No one of them suits every load. A long autoregression finds cycles, but after a change of
 * level it keeps expecting the old one; a mean sees through noise; the last value is the best guess
 * at a random walk. So each counts for as much as it has lately been right.
 *
 * <p>It ranks below the default, so any other forecaster that is installed is preferred.
 */
@Component
@PluginName("linear")
@ServiceRanking(-1)
public final class LinearForecaster implements Forecaster {
    private static final Lags SHORT = new Lags(1, 2, 3, 4);

    /** The latest values one by one, and older ones in spans, which takes far fewer weights. */
    private static final Lags LONG =
            new Lags(
                    IntStream.concat(IntStream.rangeClosed(1, 32), IntStream.of(48, 64, 96, 128))
                            .toArray());

    @Override
    public Model train(List<double[]> series, int horizon) throws InterruptedException {
        List<Series> examples = series.stream().map(Series::new).toList();
        return new Blend(
                List.of(
                        new MovingMean(1),
                        new MovingMean(4),
                        new MovingMean(16),
                        new MovingMean(64),
                        Autoregression.fit(SHORT, examples, horizon),
                        Autoregression.fit(LONG, examples, horizon)),
                horizon);
    }
}
