package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.history.Attempt;
import org.orrery.api.message.MapVersion;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.Member;
import org.orrery.api.model.Pace;
import org.orrery.api.plan.Placement;
import org.orrery.planning.Remainder;

/** The mapper's record of an assignment, from its issue until it leaves the map. */
final class Lease {
    final String id;
    final TaskRun task;
    final int attemptNumber;
    final int mode;
    final List<Member> members;

    /** Whether it was issued to race an attempt that has overrun. */
    final boolean isRival;

    /** Whether a rival has started against it. It gets no second one. */
    boolean hasBeenRaced;

    /** The first map of the unbroken run in which it has been recalled. */
    @Nullable MapVersion recalledIn;

    /** Null until it has started. */
    @Nullable Attempt attempt;

    /**
     * Since then its node has been fetching what it reads. It means nothing for an adopted attempt.
     */
    long issuedAtNanos;

    /** What was expected when it started. Null until then, and for an adopted attempt. */
    @Nullable Estimate estimate;

    /** Null unless its node has measured it. */
    @Nullable Pace pace;

    private long startedAtNanos;

    Lease(String id, TaskRun task, Placement placement, long nowNanos) {
        this.issuedAtNanos = nowNanos;
        this.id = id;
        this.task = task;
        this.attemptNumber = task.attempts.stream().mapToInt(Attempt::number).max().orElse(0) + 1;
        this.mode = placement.mode();
        this.members = placement.members();
        this.isRival = task.isRunning();
    }

    /** Adopts an attempt that is running on the strength of another map. */
    Lease(TaskRun task, Attempt running) {
        this.id = running.assignment();
        this.task = task;
        this.attemptNumber = running.number();
        this.mode = running.mode();
        this.members = List.of(running.member());
        this.isRival = false;
        this.attempt = running;
    }

    String node() {
        return members.get(0).node();
    }

    boolean hasStarted() {
        return attempt != null;
    }

    boolean hasEnded() {
        return attempt != null && attempt.outcome() != null;
    }

    boolean carriesOut(Placement placement) {
        return mode == placement.mode() && members.equals(placement.members());
    }

    void hasRunFor(double seconds, long nowNanos) {
        startedAtNanos = nowNanos - (long) (seconds * 1e9);
    }

    /** How much longer it will run, if it runs and started with an estimate. */
    @Nullable Double remainingSeconds(long nowNanos) {
        return estimate == null || hasEnded()
                ? null
                : Remainder.of(estimate, elapsedSeconds(nowNanos), pace);
    }

    double elapsedSeconds(long nowNanos) {
        return hasEnded() ? requireNonNull(attempt).seconds() : (nowNanos - startedAtNanos) / 1e9;
    }
}
