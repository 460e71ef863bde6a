package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Snapshot;

/**
 * Turns one call to a scheduler into events, whatever the scheduler does. The mapper gets one
 * answer. If there is time to search, that is the first proposal, and one word more tells how the
 * search has ended. Thread-safe.
 */
public final class Consultation {
    private final String scheduler;
    private final boolean searches;
    private final Consumer<MapperEvent> events;
    private @Nullable Plan untold;
    private boolean hasAnswered;
    private boolean isOver;

    /** For a call that is about to be made. */
    public Consultation(MapperEffect.RequestPlan request, Consumer<MapperEvent> events) {
        this.scheduler = request.scheduler();
        this.searches = !request.worth().isZero();
        this.events = events;
    }

    /** The scheduler has made a proposal. */
    public synchronized void propose(Snapshot snapshot, Plan plan) {
        if (searches && !hasAnswered && !isOver) {
            events.accept(new MapperEvent.PlanProposed(snapshot, requireNonNull(plan, "its plan")));
            hasAnswered = true;
        } else {
            untold = plan;
        }
    }

    /** Whether a search has found something. */
    public synchronized boolean hasRefined() {
        return hasAnswered && untold != null;
    }

    /** The scheduler has returned. */
    public synchronized void end(Snapshot snapshot) {
        if (hasAnswered) {
            events.accept(new MapperEvent.PlanRefined(scheduler, snapshot, untold));
        } else if (untold != null) {
            events.accept(new MapperEvent.PlanProposed(snapshot, untold));
        } else {
            fail("it proposed nothing", false);
        }
        isOver = true;
    }

    /** It has thrown, run late or could not be called. */
    public synchronized void fail(String reason, boolean hasHung) {
        events.accept(
                hasAnswered
                        ? new MapperEvent.RefiningFailed(scheduler, reason)
                        : new MapperEvent.PlanningFailed(reason, hasHung));
        isOver = true;
    }
}
