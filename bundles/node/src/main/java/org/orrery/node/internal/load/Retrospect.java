package org.orrery.node.internal.load;

import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Load;
import org.orrery.protocol.model.Vitals;

/** Sets what was forecast for each window beside what then came. Not thread-safe. */
final class Retrospect {
    private @Nullable Load expected;
    private int samples;
    private double utilisation;
    private double runQueue;
    private Vitals.@Nullable Hindsight latest;

    /**
     * Takes in one second's load and the forecast made after it, and returns the last whole window,
     * if there has been one.
     */
    Vitals.@Nullable Hindsight add(Load load, Load forecast, int windowSeconds) {
        if (expected == null) {
            expected = forecast;
            return null;
        }
        utilisation += load.utilisation();
        runQueue += load.runQueue();
        if (++samples >= windowSeconds) {
            latest =
                    new Vitals.Hindsight(
                            expected,
                            new Load(utilisation / samples, runQueue / samples).rounded());
            expected = forecast;
            samples = 0;
            utilisation = 0;
            runQueue = 0;
        }
        return latest;
    }
}
