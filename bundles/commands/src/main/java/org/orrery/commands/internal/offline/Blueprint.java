package org.orrery.commands.internal.offline;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.orrery.api.model.Job;
import org.orrery.api.model.Network;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.commands.internal.base.Failure;
import org.orrery.planning.PlanCheck;
import org.orrery.planning.Problem;
import org.orrery.planning.Rehearsal;

/** One scheduler's whole and sound schedule of a job, on nodes that have nothing else to do. */
record Blueprint(Problem problem, Plan plan, double planningSeconds) {

    /** Throws if the scheduler has none. */
    static Blueprint of(
            Job job, Network network, String name, Scheduler scheduler, BudgetOptions options)
            throws Failure {
        Budget budget = options.budget();
        long beganNanos = System.nanoTime();
        Plan plan =
                Rehearsal.of(
                        job,
                        network,
                        snapshot -> {
                            AtomicReference<Plan> last = new AtomicReference<>(Plan.EMPTY);
                            scheduler.plan(snapshot.withSeed(options.seed()), budget, last::set);
                            return requireNonNull(last.get());
                        });
        double planningSeconds = (System.nanoTime() - beganNanos) / 1e9;

        Problem problem = new Problem(Snapshot.of(job, network));
        Optional<String> fault = PlanCheck.fault(problem, plan);
        if (fault.isPresent() || plan.placements().size() < job.tasks().size()) {
            throw Failure.failed(
                    "the plan of " + name + " is faulty: " + fault.orElse("it leaves tasks out"));
        }
        return new Blueprint(problem, plan, planningSeconds);
    }
}
