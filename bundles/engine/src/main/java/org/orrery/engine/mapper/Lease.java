package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.Member;
import org.orrery.api.plan.Placement;
import org.orrery.engine.estimate.Remainder;
import org.orrery.planning.Underway;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.message.MapVersion;
import org.orrery.protocol.model.Pace;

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

    /** The vote that it is a replica in, if any. */
    final @Nullable String poll;

    /**
     * Whether it has started and been taken out of the map. Its task waits for its end, which may
     * bring a checkpoint.
     */
    boolean isWithdrawn;

    /** The first map of the unbroken run in which its gang has been called. */
    @Nullable MapVersion calledIn;

    /** Its members' addresses, once this mapper has told its gang to start. */
    List<String> peers = List.of();

    /** Since when some members of its gang have kept the others waiting. */
    @Nullable Long heldUpSinceNanos;

    /** The member whose failure its gang was withdrawn for. */
    @Nullable Attempt culprit;

    /** The first map of the unbroken run in which it has been recalled or withdrawn. */
    @Nullable MapVersion recalledIn;

    /** Null until it has started. */
    @Nullable Attempt attempt;

    /**
     * Since then its node has been fetching what it reads. It means nothing for an adopted attempt.
     */
    long issuedAtNanos;

    /** As {@link org.orrery.protocol.message.Assignment#pauseSeconds}. */
    double pauseSeconds;

    /** What was expected when it started. Null until then, and for an adopted attempt. */
    @Nullable Estimate estimate;

    /** Its task's place in the last plan that it carried out. Null for an adopted attempt. */
    TaskView.@Nullable Planned planned;

    /** Null unless its node has measured it. */
    @Nullable Pace pace;

    /** Why it waits in its annex's queue, if it has started and does. */
    @Nullable String queuedBecause;

    /** How long it was expected to wait there. */
    double expectedQueueSeconds;

    private double reportedSeconds;
    private long handedOverAtNanos;
    private long startedAtNanos;

    Lease(String id, TaskRun task, Placement placement, long nowNanos) {
        this.poll =
                task.task.isReplicated()
                        ? Optional.ofNullable(task.course.id())
                                .or(() -> task.queued().map(other -> other.poll))
                                .orElse(id)
                        : null;
        this.issuedAtNanos = nowNanos;
        this.planned = task.planned;
        this.id = id;
        this.task = task;
        this.attemptNumber =
                1
                        + IntStream.concat(
                                        task.attempts.stream().mapToInt(Attempt::number),
                                        task.leases.stream().mapToInt(other -> other.attemptNumber))
                                .max()
                                .orElse(0);
        this.mode = placement.mode();
        this.members = placement.members();
        this.isRival = task.isRunning() && poll == null;
    }

    /** Adopts an attempt that is running on the strength of another map. */
    Lease(TaskRun task, Attempt running) {
        this.id = running.assignment();
        this.task = task;
        this.attemptNumber = running.number();
        this.mode = running.mode();
        this.members = running.members();
        this.poll = running.poll();
        this.isRival = false;
        this.attempt = running;
    }

    /** The computer that sees rank 0 through. */
    String node() {
        return members.get(0).host();
    }

    /** That node, or the annex of its that the assignment is for. */
    String place() {
        return members.get(0).node();
    }

    boolean isInAnnex() {
        return members.get(0).isInAnnex();
    }

    List<String> nodes() {
        return members.stream().map(Member::host).toList();
    }

    boolean involves(String node) {
        return isGang() ? nodes().contains(node) : node().equals(node);
    }

    boolean isGang() {
        return members.size() > 1;
    }

    /** The members' attempts, of a gang that has started. */
    Gang gang() {
        return task.gang(id);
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

    /** The mapper has first heard of its start, so many seconds after that. */
    void begin(double seconds, long nowNanos) {
        hasRunFor(seconds, nowNanos);
        handedOverAtNanos = startedAtNanos;
    }

    void hasRunFor(double seconds, long nowNanos) {
        reportedSeconds = seconds;
        startedAtNanos = nowNanos - (long) (seconds * 1e9);
    }

    /** How much longer it will run, if it runs and started with an estimate. */
    @Nullable Double remainingSeconds(long nowNanos) {
        if (estimate == null || hasEnded()) {
            return null;
        }
        return Remainder.of(estimate, elapsedSeconds(nowNanos), pace)
                + (isQueued()
                        ? Underway.remainderOfGuess(expectedQueueSeconds, queuedSeconds(nowNanos))
                        : 0);
    }

    boolean isQueued() {
        return queuedBecause != null && !hasEnded();
    }

    /** For how long it has waited in a queue, as far as this mapper has seen. */
    double queuedSeconds(long nowNanos) {
        if (hasEnded() || !isInAnnex()) {
            return attempt == null ? 0 : attempt.queuedSeconds();
        }
        return Math.max(0, (nowNanos - handedOverAtNanos) / 1e9 - elapsedSeconds(nowNanos));
    }

    double elapsedSeconds(long nowNanos) {
        if (hasEnded()) {
            return requireNonNull(attempt).seconds();
        }
        return isQueued() ? reportedSeconds : (nowNanos - startedAtNanos) / 1e9;
    }
}
