/**
 * Finds anomalies in telemetry with an ensemble of autoencoders. Start reading at {@code Tasks}.
 */
@NullMarked
package org.orrery.examples.anomaly;

import org.jspecify.annotations.NullMarked;
