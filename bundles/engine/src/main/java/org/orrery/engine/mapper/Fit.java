package org.orrery.engine.mapper;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.orrery.api.model.Digest;
import org.orrery.protocol.history.Attempt;

/** How what an attempt read compares with what has been accepted. From best to worst. */
enum Fit {
    /** It read accepted outputs. */
    VALID,
    /**
     * It read an output of a task that is still open. Nodes pass outputs on by themselves, so a
     * reader's report can come first.
     */
    PENDING,
    /** It read an output that is not of the job's lineage. */
    STALE;

    /**
     * Judges an attempt of {@code task}.
     *
     * @param accepted the accepted attempt of a predecessor, if it has one
     * @param isDecided whether a predecessor is to have no further attempt
     */
    static Fit of(
            Attempt attempt,
            TaskRun task,
            Function<TaskRun, Optional<Attempt>> accepted,
            Predicate<TaskRun> isDecided) {
        Fit fit = VALID;
        for (int input = 0; input < task.predecessors.size(); input++) {
            TaskRun predecessor = task.predecessors.get(input);
            Digest read = attempt.read().get(input);
            if (!read.equals(Digest.NONE)
                    && accepted.apply(predecessor)
                            .map(Attempt::output)
                            .filter(output -> output.digest().equals(read))
                            .isEmpty()) {
                if (isDecided.test(predecessor)) {
                    return STALE;
                }
                fit = PENDING;
            }
        }
        return fit;
    }
}
