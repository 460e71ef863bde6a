package org.orrery.protocol.history;

import java.util.Objects;
import java.util.stream.Stream;
import org.orrery.api.model.Content;
import org.orrery.api.model.TaskId;

/**
 * What an attempt had committed to {@code ORRERY_CHECKPOINT} at one moment.
 *
 * @param serial counts the attempt's checkpoints, from 1
 * @param seconds how long the attempt had run
 */
public record Checkpoint(
        TaskId task, String assignment, long serial, Content content, double seconds)
        implements Fact {
    /**
     * An attempt's latest are all that matter: one that is safe, one that is being copied, and its
     * last.
     */
    private static final int KEPT = 3;

    public Checkpoint {
        Stream.of(task, assignment, content).forEach(Objects::requireNonNull);
    }

    @Override
    public String key() {
        return "checkpoint/" + assignment + "/" + serial % KEPT;
    }

    @Override
    public boolean supersedes(Fact known) {
        return serial > ((Checkpoint) known).serial;
    }

    /** Its files. */
    public Asset asset() {
        return Asset.checkpoint(task.job(), content.digest());
    }
}
