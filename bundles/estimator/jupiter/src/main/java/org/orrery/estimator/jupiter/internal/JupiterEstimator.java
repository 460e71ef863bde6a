package org.orrery.estimator.jupiter.internal;

import java.util.OptionalDouble;
import org.orrery.api.PluginName;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.estimate.Prospect;
import org.orrery.api.model.Footprint;
import org.osgi.service.component.annotations.Component;

/**
 * Tactical Jupiter's TCT Estimator, which assumes one core. Its r<sub>b</sub> is the forecast of
 * the run queue that is left once the node's monitor has applied equation 5.
 */
@Component
@PluginName("jupiter")
public final class JupiterEstimator implements DurationEstimator {
    @Override
    public OptionalDouble seconds(Prospect prospect) {
        Footprint alone = prospect.alone();
        if (alone.busyShare() == 0) {
            return OptionalDouble.of(alone.seconds());
        }
        double utilisation = Math.min(1, alone.cpuSeconds() / alone.seconds());
        double runQueue = alone.busyShare() * alone.threads();
        return OptionalDouble.of(
                alone.seconds()
                        * scalingFactor(
                                utilisation, runQueue, prospect.load().expected().runQueue()));
    }

    /** Equation 4: max(1, u<sub>f</sub> (r<sub>f</sub> + r<sub>b</sub>) / r<sub>f</sub>). */
    private static double scalingFactor(
            double utilisation, double runQueue, double backgroundRunQueue) {
        return Math.max(1, utilisation * (runQueue + backgroundRunQueue) / runQueue);
    }
}
