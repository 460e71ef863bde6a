package org.orrery.api.model;

import org.jspecify.annotations.Nullable;

/**
 * How long a task is expected to take on a node.
 *
 * @param seconds beside the load that is expected there
 * @param unloadedSeconds if it had the node to itself
 * @param estimator the plug-in that says so, or null if the job's guess stands as it is
 */
public record Estimate(
        double seconds, double unloadedSeconds, Basis basis, @Nullable String estimator) {
    /** The job's own guess. */
    public static Estimate guessed(Mode mode, Node node) {
        double seconds = mode.guessedSeconds(node);
        return new Estimate(
                seconds, seconds, mode.isGuessedFor(node) ? Basis.STATED : Basis.NOTHING, null);
    }

    /** Whether no run has gone into it. */
    public boolean isGuess() {
        return basis == Basis.STATED || basis == Basis.NOTHING;
    }

    /** Where the unloaded time comes from. */
    public enum Basis {
        /** The task's own runs on this node. */
        RUNS_HERE,
        /** Its own runs on other nodes. */
        RUNS_ELSEWHERE,
        /** Runs with another item, command or parameter, or an input of quite another size. */
        SIMILAR_RUNS,
        /** The job's {@code seconds}. */
        STATED,
        /** It is {@link Mode#DEFAULT_SECONDS}. */
        NOTHING
    }
}
