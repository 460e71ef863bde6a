package org.orrery.scheduler.heft.internal;

import java.util.function.Consumer;
import org.orrery.api.PluginName;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.planning.Heft;
import org.orrery.planning.Problem;
import org.osgi.service.component.annotations.Component;

/** Proposes the plan of {@link Heft}, and leaves its budget unspent. */
@Component
@PluginName("heft")
public final class HeftScheduler implements Scheduler {
    @Override
    public void plan(Snapshot snapshot, Budget budget, Consumer<Plan> proposals) {
        proposals.accept(Heft.schedule(new Problem(snapshot)).toPlan());
    }
}
