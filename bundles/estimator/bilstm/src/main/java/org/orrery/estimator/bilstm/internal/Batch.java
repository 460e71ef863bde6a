package org.orrery.estimator.bilstm.internal;

/**
 * Pasts as the network takes them.
 *
 * @param inputs by past, step and feature
 * @param spreads how widely each past varies, which scales the network's output
 * @param changes from each past's last value to the mean that followed; zero where that is unknown
 */
record Batch(float[] inputs, float[] spreads, float[] changes) {}
