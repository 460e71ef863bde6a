package org.orrery.planning;

import org.orrery.api.plan.OpenJob;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Snapshot;

/**
 * A task that is running, as a {@link Problem} sees it.
 *
 * @param job its job
 * @param remainder what is left of it, from time 0 on
 * @param isLate whether it will end later than was expected when it started
 */
public record Underway(Snapshot.Running run, OpenJob job, Placement remainder, boolean isLate) {
    /**
     * Past a guess, the best guess is that a task is half-way: the longer it overruns, the less
     * work is queued behind it.
     */
    public static double remainderOfGuess(double guessedSeconds, double elapsedSeconds) {
        return elapsedSeconds < guessedSeconds ? guessedSeconds - elapsedSeconds : elapsedSeconds;
    }
}
