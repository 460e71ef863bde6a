package org.orrery.protocol.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Cores;
import org.orrery.api.model.Load;
import org.orrery.api.model.Outlook;

/**
 * What a node last measured of itself.
 *
 * @param hindsight null until the node has run for a window
 * @param battery the share of its charge that is left, or null if it has none
 * @param paces of its running attempts, by assignment
 * @param links the measures of each link estimator, by its name
 */
public record Vitals(
        Cores cores,
        Outlook load,
        @Nullable Hindsight hindsight,
        long freeMemoryBytes,
        long freeDiskBytes,
        @Nullable Double battery,
        Map<String, Pace> paces,
        Map<String, Map<String, Double>> links) {
    /** A change in the expected run queue, for each core, that makes a plan worth a new look. */
    private static final double NOTABLE_RUN_QUEUE = 0.5;

    public Vitals {
        paces = Map.copyOf(paces);
        links = Map.copyOf(links);
    }

    /** Whether tasks would now take clearly longer, or shorter, than at an earlier reading. */
    public boolean departsFrom(@Nullable Vitals earlier) {
        double before = earlier == null ? 0 : earlier.load.expected().runQueue();
        return Math.abs(load.expected().runQueue() - before) >= NOTABLE_RUN_QUEUE * cores.count();
    }

    /** The load that was expected of the window that has just passed, and the load that came. */
    public record Hindsight(Load expected, Load actual) {}
}
