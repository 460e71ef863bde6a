package org.orrery.simulator;

import org.orrery.api.model.Node;
import org.orrery.api.model.Task;

/** Stands in for the programs that tasks run. */
@FunctionalInterface
public interface Programs {
    /**
     * Each program succeeds in just the time that its job guessed, and writes nothing of any size.
     */
    Programs AS_GUESSED =
            (task, node, attempt) -> new Behaviour(task.modes().get(0).guessedSeconds(node), 0, 0);

    /** What a task's program does in an attempt, counted from 1. */
    Behaviour run(Task task, Node node, int attempt);

    /** What a program does if it is left alone. */
    record Behaviour(double seconds, int exitStatus, long outputBytes, Output output) {
        /** A program whose output is never the same twice. */
        public Behaviour(double seconds, int exitStatus, long outputBytes) {
            this(seconds, exitStatus, outputBytes, Output.UNIQUE);
        }
    }

    /** What a program's output depends on. */
    enum Output {
        /** No two runs write the same, as with the worst of programs. */
        UNIQUE,
        /** The same inputs give the same output. */
        REPEATABLE,
        /** It writes nothing, like many others. */
        EMPTY
    }
}
