package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.message.MapVersion;
import org.orrery.api.model.Attempt;
import org.orrery.api.model.Member;
import org.orrery.api.plan.Placement;

/** The mapper's record of an assignment, from its issue until it leaves the map. */
final class Lease {
    final String id;
    final TaskRun task;
    final int attemptNumber;
    final int mode;
    final List<Member> members;

    /** The first map of the unbroken run in which it has been recalled. */
    @Nullable MapVersion recalledIn;

    /** What its node last said of it; null until it has started. */
    @Nullable Attempt attempt;

    /** When that was. */
    long heardAtNanos;

    Lease(String id, TaskRun task, Placement placement) {
        this.id = id;
        this.task = task;
        this.attemptNumber = task.attempts() + 1;
        this.mode = placement.mode();
        this.members = placement.members();
    }

    String node() {
        return members.get(0).node();
    }

    boolean hasStarted() {
        return attempt != null;
    }

    boolean carriesOut(Placement placement) {
        return mode == placement.mode() && members.equals(placement.members());
    }

    double elapsedSeconds(long nowNanos) {
        return requireNonNull(attempt).seconds() + (nowNanos - heardAtNanos) / 1e9;
    }
}
