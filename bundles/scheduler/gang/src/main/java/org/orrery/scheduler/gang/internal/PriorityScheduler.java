package org.orrery.scheduler.gang.internal;

import java.util.function.Consumer;
import org.orrery.api.PluginName;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.osgi.service.component.annotations.Component;

/**
 * The Dependable Multiprocessor's <i>Priority</i> scheme: the baseline, with higher jobs first.
 * Nothing that runs is displaced.
 */
@Component
@PluginName("gang-priority")
public final class PriorityScheduler implements Scheduler {
    @Override
    public void plan(Snapshot snapshot, Budget budget, Consumer<Plan> proposals) {
        Deployment round = new Deployment(snapshot);
        proposals.accept(
                round.run(
                        Turns.byPriority(round.problem()),
                        Turns.lastToFinishLoses(round.problem()),
                        round::startOrQueue));
    }
}
