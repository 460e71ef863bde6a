package org.orrery.engine.executor;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Blame;
import org.orrery.api.model.Content;
import org.orrery.api.model.Device;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.api.model.Usage;
import org.orrery.engine.history.History;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Checkpoint;
import org.orrery.protocol.message.Assignment;
import org.orrery.protocol.model.Outcome;

/** An attempt on this node, from its start until it has ended and left the map. */
final class Execution {
    private enum Phase {
        PREPARING,
        RUNNING,
        // Rank 0 of a gang has succeeded. Its output is the task's only with those of the others.
        GATHERING,
        MERGING,
        // Stopping takes time, and the attempt keeps its resources until it is over.
        WITHDRAWN,
        TIMED_OUT
    }

    private static final Outcome STOPPED = Outcome.failed(Blame.NOBODY, "stopped");

    private final List<Cargo.Files> mounted;
    private final long startedAtNanos;
    private final boolean resumed;
    private final Queueing queueing = new Queueing();
    private Attempt attempt;
    private Phase phase;
    private @Nullable Task task;

    /** By the count of {@link #seconds}. */
    private double launchedAtSeconds;

    /** How the program of a gang's rank 0 ended. */
    private @Nullable Outcome ownPart;

    private long checkpoints;
    private boolean mayCheckpoint;

    private Execution(Attempt attempt, List<Cargo.Files> mounted, Phase phase, long nowNanos) {
        this.attempt = attempt;
        this.mounted = mounted;
        this.phase = phase;
        this.resumed = phase == Phase.RUNNING;
        this.startedAtNanos = nowNanos;

        if (attempt.member().isInAnnex()) {
            queueing.change(
                    resumed ? "its adapter has yet to find it again" : "it is being handed over",
                    nowNanos);
        }
    }

    static Execution started(Attempt attempt, List<Cargo.Files> mounted, long nowNanos) {
        return new Execution(attempt, mounted, Phase.PREPARING, nowNanos);
    }

    /** One that an earlier boot started. No clock spans the two, so its time starts again. */
    static Execution resumed(Attempt attempt, History history, long nowNanos) {
        Execution execution = new Execution(attempt, List.of(), Phase.RUNNING, nowNanos);
        execution.checkpoints =
                history.of(attempt.task().job(), Checkpoint.class).stream()
                        .filter(each -> each.assignment().equals(attempt.assignment()))
                        .mapToLong(Checkpoint::serial)
                        .max()
                        .orElse(0);
        return execution;
    }

    Attempt attempt() {
        return attempt;
    }

    /** The trees that may still be being copied into its folder. */
    Stream<Digest> mounted() {
        return Stream.concat(
                mounted.stream().map(Cargo.Files::digest), Stream.ofNullable(attempt.checkpoint()));
    }

    Resources heldResources() {
        return mayHaveProcesses() ? attempt.member().resources() : Resources.NONE;
    }

    boolean holds(Device device) {
        return mayHaveProcesses()
                && attempt.devices().getOrDefault(device.kind(), List.of()).contains(device.name());
    }

    boolean hasEnded() {
        return attempt.outcome() != null;
    }

    boolean isWithdrawn() {
        return phase == Phase.WITHDRAWN;
    }

    /**
     * What it has made for the task's successors. A gang's other members make only their shares.
     */
    @Nullable Digest taskOutput() {
        Content output = attempt.output();
        return output == null || attempt.rank() > 0 ? null : output.digest();
    }

    /** For how long it has been under way, less its wait in a queue. */
    double seconds(long nowNanos) {
        return (nowNanos - startedAtNanos - queueing.nanos(nowNanos)) / 1e9;
    }

    /** Why it waits in an annex's queue, if it does. */
    @Nullable String queuedBecause() {
        return queueing.reason();
    }

    void queued(String reason, long nowNanos) {
        queueing.change(reason, nowNanos);
    }

    /** Acts on what a pass over the map says of it. */
    void follow(
            Assignment assignment,
            @Nullable Recipes recipes,
            Supplies supplies,
            List<ExecutorEffect> effects) {
        if (recipes != null) {
            task = recipes.task(assignment);
        }
        if (mayHaveProcesses()
                && attempt.savesCheckpoints()
                && !mayCheckpoint
                && assignment.saved() >= checkpoints) {
            mayCheckpoint = true;
            effects.add(new ExecutorEffect.AllowCheckpoint(assignment.id()));
        }
        if (ownPart != null && !hasEnded()) {
            gather(
                    requireNonNull(ownPart.output()),
                    assignment.muster().shares(),
                    supplies,
                    effects);
        }
    }

    void launched(long nowNanos) {
        queueing.change(null, nowNanos);
        if (phase == Phase.PREPARING) {
            phase = Phase.RUNNING;
            launchedAtSeconds = seconds(nowNanos);
        }
    }

    Checkpoint checkpointed(Content content, long nowNanos) {
        mayCheckpoint = false;
        return new Checkpoint(
                attempt.task(), attempt.assignment(), ++checkpoints, content, seconds(nowNanos));
    }

    /** Whether it is time to stop this attempt. True at most once. */
    boolean mustStop(boolean isWanted, long nowNanos) {
        if (hasEnded()
                || phase == Phase.WITHDRAWN
                || phase == Phase.TIMED_OUT
                || phase == Phase.MERGING) {
            return false;
        }
        if (!isWanted) {
            phase = Phase.WITHDRAWN;
            return true;
        }
        Double timeoutSeconds = task == null ? null : task.timeoutSeconds();
        if (phase == Phase.RUNNING
                && timeoutSeconds != null
                && seconds(nowNanos) - launchedAtSeconds >= timeoutSeconds) {
            phase = Phase.TIMED_OUT;
            return true;
        }
        return false;
    }

    /** What to ask of the host then; nothing if its program has ended already. */
    Optional<ExecutorEffect> stop() {
        return ownPart != null
                ? Optional.empty()
                : Optional.of(
                        new ExecutorEffect.Stop(
                                attempt.assignment(), task == null ? null : task.graceSeconds()));
    }

    /** Ends one that has been withdrawn while it only waited for the rest of its gang. */
    void abandon(long nowNanos) {
        end(STOPPED, nowNanos);
    }

    /**
     * Its program or its merge is over. That is its own end too, unless it has a gang to wait for.
     */
    void ended(Outcome reported, long nowNanos) {
        boolean isOnlyAPart =
                reported.output() != null
                        && attempt.isOfGang()
                        && attempt.rank() == 0
                        && phase != Phase.MERGING;
        if (isOnlyAPart && phase != Phase.WITHDRAWN) {
            phase = Phase.GATHERING;
            ownPart = reported;
            return;
        }
        end(isOnlyAPart ? STOPPED : explained(reported), nowNanos);
    }

    private void end(Outcome outcome, long nowNanos) {
        attempt = attempt.ended(outcome, queueing.nanos(nowNanos) / 1e9, seconds(nowNanos));
    }

    private boolean mayHaveProcesses() {
        return !hasEnded() && ownPart == null;
    }

    private void gather(
            Content own,
            List<Assignment.Source> shares,
            Supplies supplies,
            List<ExecutorEffect> effects) {
        List<Digest> outputs = new ArrayList<>(List.of(own.digest()));
        boolean areHere = !shares.isEmpty();
        for (Assignment.Source share : shares) {
            Digest tree = requireNonNull(share.digest());
            outputs.add(tree);
            areHere &=
                    supplies.want(
                            new Cargo.Files(tree, null),
                            Asset.output(attempt.task().job(), tree),
                            share.holders());
        }
        if (areHere && phase == Phase.GATHERING) {
            phase = Phase.MERGING;
            effects.add(new ExecutorEffect.Merge(attempt.assignment(), outputs));
        }
    }

    private Outcome explained(Outcome reported) {
        // The host keeps no output of a program that it had to stop, even if that exits with 0. So
        // an output means that the program was only being stored.
        if (reported.output() != null) {
            Outcome own = ownPart == null ? reported : ownPart;
            Usage usage = own.usage();
            Outcome success = Outcome.success(reported.output()).raising(own.events());
            // A run from a checkpoint says nothing of how long the whole task takes.
            return usage == null || attempt.checkpoint() != null ? success : success.using(usage);
        }
        if (phase == Phase.TIMED_OUT && reported.blame() != Blame.DEVICE) {
            String limit =
                    BigDecimal.valueOf(requireNonNull(requireNonNull(task).timeoutSeconds()))
                            .stripTrailingZeros()
                            .toPlainString();
            return reported.because(Blame.TASK, "timed out after " + limit + " s");
        }
        return phase == Phase.WITHDRAWN && resumed
                ? reported.because(Blame.NODE, attempt.node() + " went down while it ran")
                : reported;
    }
}
