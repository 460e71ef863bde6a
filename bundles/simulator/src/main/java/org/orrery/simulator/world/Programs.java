package org.orrery.simulator.world;

import java.util.List;
import org.orrery.api.model.Node;
import org.orrery.api.model.Task;

/** Stands in for the programs that tasks run. */
@FunctionalInterface
public interface Programs {
    /**
     * Each program succeeds in just the time that its job guessed, and writes nothing of any size.
     */
    Programs AS_GUESSED = (task, node, attempt) -> Behaviour.guessed(task, node, 0);

    /**
     * What a task's program does in an attempt, counted from 1. Each member of a gang is asked for.
     *
     * @param task with only the mode that it runs in
     */
    Behaviour run(Task task, Node node, int attempt);

    /**
     * What a program does if it is left alone.
     *
     * @param seconds without a checkpoint to start from
     * @param checkpointSeconds how often it commits one; 0 for never
     * @param startSeconds what passes before it begins its work, in each attempt
     * @param steps if not 0, its checkpoints hold only whole ones of so many equal parts of its
     *     work
     * @param events what it raises if it succeeds
     */
    record Behaviour(
            double seconds,
            int exitStatus,
            long outputBytes,
            Output output,
            double checkpointSeconds,
            double startSeconds,
            int steps,
            List<String> events) {
        /** A program that begins at once, and raises no event. */
        public Behaviour(
                double seconds,
                int exitStatus,
                long outputBytes,
                Output output,
                double checkpointSeconds) {
            this(seconds, exitStatus, outputBytes, output, checkpointSeconds, 0, 0, List.of());
        }

        /** A program with no checkpoints, whose output is never the same twice. */
        public Behaviour(double seconds, int exitStatus, long outputBytes) {
            this(seconds, exitStatus, outputBytes, Output.UNIQUE, 0);
        }

        /** One that succeeds in the time that its job guessed, and whose replicas agree. */
        public static Behaviour guessed(Task task, Node node, long outputBytes) {
            return new Behaviour(
                    task.modes().get(0).guessedSeconds(node),
                    0,
                    outputBytes,
                    task.isReplicated() ? Output.REPEATABLE : Output.UNIQUE,
                    0);
        }
    }

    /** What a program's output depends on. */
    enum Output {
        /** No two runs write the same, as with the worst of programs. */
        UNIQUE,
        /** The same inputs give the same output. */
        REPEATABLE,
        /** It would be repeatable, but its node flips a bit, and always the same one. */
        FLIPPED,
        /** It writes nothing, like many others. */
        EMPTY
    }
}
