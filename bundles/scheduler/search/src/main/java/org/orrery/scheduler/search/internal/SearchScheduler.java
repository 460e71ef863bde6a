package org.orrery.scheduler.search.internal;

import java.util.Optional;
import java.util.function.Consumer;
import org.orrery.api.PluginName;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.planning.Heft;
import org.orrery.planning.Problem;
import org.orrery.planning.Schedule;
import org.osgi.service.component.annotations.Component;

/**
 * Proposes HEFT's plan at once, and then the best that it finds within its budget, if that is
 * nearer the {@link Goal}.
 *
 * <p>It searches by {@link Annealing} where the problem fits into {@link Lanes}, and otherwise by
 * {@link Reordering}, which is slower but knows every rule.
 */
@Component
@PluginName("search")
public final class SearchScheduler implements Scheduler {
    /** With more, a search gains next to nothing, and its copies would crowd a mapper's heap. */
    private static final int MAX_TASKS = 20_000;

    /** A plan is written out in about this share of the time that HEFT took over it. */
    private static final double WRITING_SHARE = 0.25;

    /** This share of the budget is kept for the last steps, which are not cut short. */
    private static final double SPARE_SHARE = 0.02;

    @Override
    public void plan(Snapshot snapshot, Budget budget, Consumer<Plan> proposals) {
        long beganNanos = System.nanoTime();
        Schedule first = Heft.schedule(new Problem(snapshot));
        Plan plan = first.toPlan();
        proposals.accept(plan);
        int tasks = plan.placements().size();
        if (budget.time().isZero() || tasks < 2 || tasks > MAX_TASKS) {
            return;
        }
        double keptNanos =
                WRITING_SHARE * (System.nanoTime() - beganNanos)
                        + SPARE_SHARE * budget.time().toNanos();
        Tournament tournament =
                new Tournament(
                        budget,
                        beganNanos + budget.time().toNanos() - (long) keptNanos,
                        snapshot.seed());
        Goal goal = new Goal(first);
        Optional<Lanes> lanes = Lanes.of(first, goal);
        try {
            Schedule best =
                    lanes.isPresent()
                            ? tournament.winner(new Annealing(lanes.get(), first))
                            : tournament.winner(new Reordering(first, goal));
            if (goal.score(best).compareTo(goal.score(first)) < 0) {
                proposals.accept(best.toPlan());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
