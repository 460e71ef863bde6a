package org.orrery.api.estimate;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Predicts a measure of load from its past. The host keeps the history, decides when to train, and
 * believes a model only while it does better than the last value.
 */
@ConsumerType
public interface Forecaster {
    /**
     * Learns to predict the mean of the next {@code horizon} values. This may take long, and gives
     * up when its thread is interrupted.
     *
     * @param series evenly spaced values of one measure, oldest first. They may be of any length
     *     and scale, and no example may span two of them
     */
    Model train(List<double[]> series, int horizon) throws InterruptedException;

    /** What was learnt. One thread uses it at a time. */
    @ConsumerType
    interface Model extends AutoCloseable {
        /** How many of the latest values a forecast looks at. */
        int lookback();

        /**
         * The mean of the values that follow each past.
         *
         * @param pasts each of exactly {@link #lookback} values, oldest first
         */
        double[] forecast(List<double[]> pasts);

        /** Frees what the model holds outside the heap. */
        @Override
        default void close() {}
    }
}
