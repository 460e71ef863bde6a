package org.orrery.scheduler.gang.internal;

import java.util.function.Consumer;
import org.orrery.api.PluginName;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.osgi.service.component.annotations.Component;

/**
 * The Dependable Multiprocessor's baseline: gang scheduling by opportunistic load balancing. Tasks
 * are taken first in, first out, whatever their priority, and each starts in the fastest mode that
 * the free nodes can fill.
 */
@Component
@PluginName("gang-olb")
public final class OlbScheduler implements Scheduler {
    @Override
    public void plan(Snapshot snapshot, Budget budget, Consumer<Plan> proposals) {
        Deployment round = new Deployment(snapshot);
        proposals.accept(round.run(Turns.allAlike(), Turns.byArrival(), round::startOrQueue));
    }
}
