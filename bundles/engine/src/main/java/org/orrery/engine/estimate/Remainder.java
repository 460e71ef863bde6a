package org.orrery.engine.estimate;

import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Estimate;
import org.orrery.planning.Underway;
import org.orrery.protocol.model.Pace;

/** How much longer a running task will take. */
public final class Remainder {
    private Remainder() {}

    /**
     * Corrects an estimate by how the attempt has really fared: the time that it lost to others is
     * no progress, and the rest of its work goes at the pace that it has now.
     *
     * @param pace null if the node has not measured it
     */
    public static double of(Estimate estimate, double elapsedSeconds, @Nullable Pace pace) {
        double expected = pace == null ? estimate.seconds() : estimate.unloadedSeconds();
        double done =
                pace == null ? elapsedSeconds : Math.max(0, elapsedSeconds - pace.lostSeconds());
        // One that is just past a learnt time is about to end. Only a long overrun says otherwise.
        double left =
                estimate.isGuess()
                        ? Underway.remainderOfGuess(expected, done)
                        : Math.abs(expected - done);
        return pace == null ? left : left * pace.slowdown();
    }

    /** Whether a task that takes far longer than an estimate has most likely run into trouble. */
    public static boolean isFirm(Estimate estimate) {
        return estimate.basis() != Estimate.Basis.SIMILAR_RUNS
                && estimate.basis() != Estimate.Basis.NOTHING;
    }
}
