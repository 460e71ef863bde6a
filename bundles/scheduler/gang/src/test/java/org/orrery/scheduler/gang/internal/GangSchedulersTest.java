package org.orrery.scheduler.gang.internal;

import java.util.List;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.orrery.api.plan.Scheduler;
import org.orrery.kit.SchedulerContract;

/** How they differ shows in the simulator's tests. */
@RunWith(Parameterized.class)
public class GangSchedulersTest extends SchedulerContract {
    @Parameterized.Parameter public Scheduler scheduler;

    @Parameterized.Parameters
    public static List<Scheduler> all() {
        return List.of(
                new OlbScheduler(),
                new PriorityScheduler(),
                new PreemptScheduler(),
                new DeadlineScheduler());
    }

    @Override
    protected Scheduler scheduler() {
        return scheduler;
    }
}
