package org.orrery.engine.executor;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.history.Attempt;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Outcome;
import org.orrery.api.model.Resources;

/** An attempt on this node, from its start until it has ended and left the map. */
final class Execution {
    private enum Phase {
        PREPARING,
        RUNNING,
        // Stopping takes time, and the attempt keeps its resources until it is over.
        WITHDRAWN,
        TIMED_OUT
    }

    private final List<Cargo.Files> mounted;
    private final long startedAtNanos;
    private final boolean resumed;
    private Attempt attempt;
    private Phase phase;
    private @Nullable Double timeoutSeconds;
    private long launchedAtNanos;

    private Execution(Attempt attempt, List<Cargo.Files> mounted, Phase phase, long nowNanos) {
        this.attempt = attempt;
        this.mounted = mounted;
        this.phase = phase;
        this.resumed = phase == Phase.RUNNING;
        this.startedAtNanos = nowNanos;
        this.launchedAtNanos = nowNanos;
    }

    static Execution started(Attempt attempt, List<Cargo.Files> mounted, long nowNanos) {
        return new Execution(attempt, mounted, Phase.PREPARING, nowNanos);
    }

    /** One that an earlier boot started. No clock spans the two, so its time starts again. */
    static Execution resumed(Attempt attempt, long nowNanos) {
        return new Execution(attempt, List.of(), Phase.RUNNING, nowNanos);
    }

    Attempt attempt() {
        return attempt;
    }

    /** What may still be being copied into its folder. */
    List<Cargo.Files> mounted() {
        return mounted;
    }

    Resources heldResources() {
        return hasEnded() ? Resources.NONE : attempt.member().resources();
    }

    boolean hasEnded() {
        return attempt.outcome() != null;
    }

    boolean isWithdrawn() {
        return phase == Phase.WITHDRAWN;
    }

    @Nullable Digest output() {
        Content output = attempt.output();
        return output == null ? null : output.digest();
    }

    double seconds(long nowNanos) {
        return (nowNanos - startedAtNanos) / 1e9;
    }

    void limitTo(@Nullable Double seconds) {
        timeoutSeconds = seconds;
    }

    void launched(long nowNanos) {
        if (phase == Phase.PREPARING) {
            phase = Phase.RUNNING;
            launchedAtNanos = nowNanos;
        }
    }

    /** Whether it is time to stop this attempt. True at most once. */
    boolean mustStop(boolean isWanted, long nowNanos) {
        if (hasEnded() || phase == Phase.WITHDRAWN || phase == Phase.TIMED_OUT) {
            return false;
        }
        if (!isWanted) {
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
        attempt = attempt.ended(explained(reported), seconds(nowNanos));
    }

    private Outcome explained(Outcome reported) {
        // The host keeps no output of a program that it had to stop, even if that exits with 0. So
        // an output means that the program was only being stored.
        if (reported.output() != null) {
            return reported;
        }
        if (phase == Phase.TIMED_OUT) {
            String limit =
                    BigDecimal.valueOf(requireNonNull(timeoutSeconds))
                            .stripTrailingZeros()
                            .toPlainString();
            return reported.because(Outcome.Blame.TASK, "timed out after " + limit + " s");
        }
        return phase == Phase.WITHDRAWN && resumed
                ? reported.because(Outcome.Blame.NODE, attempt.node() + " went down while it ran")
                : reported;
    }
}
