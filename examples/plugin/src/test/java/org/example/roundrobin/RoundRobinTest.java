package org.example.roundrobin;

import org.orrery.api.plan.Scheduler;
import org.orrery.kit.SchedulerContract;

public class RoundRobinTest extends SchedulerContract {
    @Override
    protected Scheduler scheduler() {
        return new RoundRobin();
    }
}
