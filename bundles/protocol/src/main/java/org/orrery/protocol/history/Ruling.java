package org.orrery.protocol.history;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.TaskId;
import org.orrery.protocol.model.Outcome;

/**
 * A mapper's word on why it took an assignment away. The nodes that ran it cannot know: to them a
 * preemption is only a stop, and the loss of a gang's member is a failure of their own.
 *
 * @param rank the member that it is put down to
 * @param inFavourOf the task that it was preempted for, if it was
 */
public record Ruling(
        TaskId task, String assignment, int rank, Outcome outcome, @Nullable TaskId inFavourOf)
        implements Fact {
    /** Between two mappers, the one that spares the task wins. */
    private static final Comparator<Ruling> PRECEDENCE =
            Comparator.comparing((Ruling ruling) -> ruling.outcome().blame())
                    .thenComparing(Ruling::toString);

    @Override
    public String key() {
        return "ruling/" + assignment;
    }

    @Override
    public boolean supersedes(Fact known) {
        return PRECEDENCE.compare(this, (Ruling) known) > 0;
    }
}
