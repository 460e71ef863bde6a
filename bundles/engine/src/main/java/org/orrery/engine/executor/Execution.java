package org.orrery.engine.executor;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Attempt;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Outcome;
import org.orrery.api.model.Resources;

/** An attempt on this node, from its start until the mapper has acknowledged its end. */
final class Execution {
    private enum Phase {
        PREPARING,
        RUNNING,
        // Stopping takes time, and the attempt keeps its resources until it is over.
        WITHDRAWN,
        TIMED_OUT
    }

    private final String assignment;
    private final Resources resources;
    private final List<Digest> read;
    private final @Nullable Double timeoutSeconds;
    private final long startedAtNanos;

    private Phase phase = Phase.PREPARING;
    private long launchedAtNanos;
    private long endedAtNanos;
    private @Nullable Outcome outcome;

    Execution(
            String assignment,
            Resources resources,
            List<Digest> read,
            @Nullable Double timeoutSeconds,
            long nowNanos) {
        this.assignment = assignment;
        this.resources = resources;
        this.read = read;
        this.timeoutSeconds = timeoutSeconds;
        this.startedAtNanos = nowNanos;
    }

    String assignment() {
        return assignment;
    }

    Resources heldResources() {
        return hasEnded() ? Resources.NONE : resources;
    }

    boolean hasEnded() {
        return outcome != null;
    }

    @Nullable Digest output() {
        Content output = outcome == null ? null : outcome.output();
        return output == null ? null : output.digest();
    }

    void launched(long nowNanos) {
        if (phase == Phase.PREPARING) {
            phase = Phase.RUNNING;
            launchedAtNanos = nowNanos;
        }
    }

    /** Whether it is time to stop this attempt. True at most once. */
    boolean mustStop(boolean inMap, long nowNanos) {
        if (hasEnded() || phase == Phase.WITHDRAWN || phase == Phase.TIMED_OUT) {
            return false;
        }
        if (!inMap) {
            phase = Phase.WITHDRAWN;
            return true;
        }
        if (phase == Phase.RUNNING
                && timeoutSeconds != null
                && (nowNanos - launchedAtNanos) / 1e9 >= timeoutSeconds) {
            phase = Phase.TIMED_OUT;
            return true;
        }
        return false;
    }

    void ended(Outcome reported, long nowNanos) {
        endedAtNanos = nowNanos;
        // The host keeps no output of a program that it had to stop, even if that exits with 0. So
        // an output means that the program beat its timeout, and was only being stored.
        outcome =
                phase == Phase.TIMED_OUT && reported.output() == null
                        ? new Outcome(
                                null,
                                null,
                                "timed out after " + timeoutText() + " s",
                                reported.errorTail())
                        : reported;
    }

    Attempt attempt(long nowNanos) {
        long nanos = (hasEnded() ? endedAtNanos : nowNanos) - startedAtNanos;
        return new Attempt(assignment, read, nanos / 1e9, outcome);
    }

    private String timeoutText() {
        return BigDecimal.valueOf(requireNonNull(timeoutSeconds))
                .stripTrailingZeros()
                .toPlainString();
    }
}
