package org.orrery.simulator.world;

import java.util.Map;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.model.Network;
import org.orrery.api.plan.Scheduler;

/**
 * What a simulated cluster is made of.
 *
 * @param candidates how many of the network's first nodes can be the mapper
 * @param hasExternalBroker whether one broker apart from the nodes stands in for the candidates'
 *     own
 * @param schedulers the installed ones, by name, among them {@code scheduler}
 * @param estimators the installed ones, by name. With none, nodes do not measure their load
 * @param isChecked whether every job is examined after each step of a mapper, which is slow for
 *     large ones
 */
public record Setup(
        Network network,
        int candidates,
        boolean hasExternalBroker,
        Tuning tuning,
        Map<String, Scheduler> schedulers,
        String scheduler,
        Map<String, DurationEstimator> estimators,
        Programs programs,
        long seed,
        boolean isChecked) {
    /** As many as a local cluster has. */
    public static final int CANDIDATES = 3;

    /** A cluster as {@code up} would make it. */
    public Setup(
            Network network,
            Map<String, Scheduler> schedulers,
            String scheduler,
            Programs programs,
            long seed) {
        this(
                network,
                CANDIDATES,
                false,
                Tuning.STANDARD,
                schedulers,
                scheduler,
                Map.of(),
                programs,
                seed,
                false);
    }

    /** This cluster with other settings. */
    public Setup with(Tuning other) {
        return new Setup(
                network,
                candidates,
                hasExternalBroker,
                other,
                schedulers,
                scheduler,
                estimators,
                programs,
                seed,
                isChecked);
    }

    /** This cluster with estimators. */
    public Setup estimating(Map<String, DurationEstimator> installed) {
        return new Setup(
                network,
                candidates,
                hasExternalBroker,
                tuning,
                schedulers,
                scheduler,
                installed,
                programs,
                seed,
                isChecked);
    }

    /** This cluster, with all its promises checked after each step. */
    public Setup checked() {
        return new Setup(
                network,
                candidates,
                hasExternalBroker,
                tuning,
                schedulers,
                scheduler,
                estimators,
                programs,
                seed,
                true);
    }
}
