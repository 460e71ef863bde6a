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
    record Behaviour(double seconds, int exitStatus, long outputBytes) {}
}
