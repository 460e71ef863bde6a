package org.orrery.estimator.olsr.internal;

import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Turns a radio's surveys into a steady figure for the probability that its MAC is idle. */
final class IdleMeter {
    private static final double STEPS = 100;

    /** The figure's precision. It is also its least value, because a link must have some rate. */
    static final double STEP = 1 / STEPS;

    /** What is older than this much of the radio's time makes up about a third of the mean. */
    private static final double MEMORY_MILLIS = 5_000;

    /** The figure stands until the mean strays by this share of it, so noise changes no plan. */
    private static final double TOLERANCE = 0.05;

    private @Nullable Survey last;
    private boolean hasMean;
    private double mean;
    private double figure;

    /** Nothing, until the radio has counted some time. The first survey is taken as a whole. */
    OptionalDouble idleAfter(Survey survey) {
        Survey fresh = last == null ? survey : survey.since(last);
        last = survey;
        if (fresh.activeMillis() > 0) {
            // The counters are rounded apart, so a full channel may seem more than full.
            double idle = Math.max(0, 1 - (double) fresh.busyMillis() / fresh.activeMillis());
            double weight = hasMean ? 1 - Math.exp(-fresh.activeMillis() / MEMORY_MILLIS) : 1;
            mean += weight * (idle - mean);
            if (!hasMean || Math.abs(mean - figure) > Math.max(STEP, TOLERANCE * figure)) {
                figure = Math.max(STEP, Math.rint(mean * STEPS) / STEPS);
            }
            hasMean = true;
        }
        return hasMean ? OptionalDouble.of(figure) : OptionalDouble.empty();
    }
}
