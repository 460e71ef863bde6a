package org.orrery.planning;

import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.Pace;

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
        double left = estimate.isGuess() ? ofGuess(expected, done) : Math.abs(expected - done);
        return pace == null ? left : left * pace.slowdown();
    }

    /**
     * Past a guess, the best guess is that a task is half-way: the longer it overruns, the less
     * work is queued behind it.
     */
    public static double ofGuess(double guessedSeconds, double elapsedSeconds) {
        return elapsedSeconds < guessedSeconds ? guessedSeconds - elapsedSeconds : elapsedSeconds;
    }
}
