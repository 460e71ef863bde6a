package org.orrery.estimator.bilstm.internal;

import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.orrery.api.PluginName;
import org.orrery.api.estimate.Forecaster;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.propertytypes.ServiceRanking;

/**
 * Tactical Jupiter's forecaster, a bidirectional LSTM. It predicts the change from the last value,
 * which real load makes hard to beat, and so falls back on that where it can learn nothing.
 *
 * <p>It outranks {@code linear}, so installing it is choosing it. It is immediate, so that its
 * models last as long as its bundle, whoever holds the service.
 */
@Component(immediate = true)
@ServiceRanking(0)
@PluginName("bilstm")
public final class BiLstmForecaster implements Forecaster {
    private static final long SEED = 1;

    /** Made when first needed, since loading TensorFlow takes seconds. */
    private @Nullable Network network;

    private boolean stopped;

    @Override
    public Model train(List<double[]> series, int horizon) throws InterruptedException {
        if (horizon < 1) {
            throw new IllegalArgumentException("the horizon must be 1 or more, not " + horizon);
        }
        Random random = new Random(SEED);
        Examples examples = Examples.from(series, horizon, random);
        Encoding encoding = Encoding.fitting(examples);
        Network shared = network();
        return new TrainedModel(
                shared, encoding, new Training(shared, encoding, random).fit(examples));
    }

    private synchronized Network network() throws InterruptedException {
        if (stopped) {
            throw new IllegalStateException("the bilstm forecaster has stopped");
        }
        if (network == null) {
            network = new Network();
        }
        return network;
    }

    @Deactivate
    synchronized void stop() {
        stopped = true;
        if (network != null) {
            network.close();
        }
    }
}
