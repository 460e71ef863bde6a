package org.orrery.protocol.cluster;

import org.jspecify.annotations.Nullable;

/**
 * The rate that plans assume between two nodes.
 *
 * @param estimator the plug-in that says so, or null if a node's settings do
 */
public record LinkView(
        String one, String other, double bytesPerSecond, @Nullable String estimator) {}
