package org.orrery.commands.internal;

import org.orrery.api.plan.Scheduler;

/** The schedulers of the distribution, for commands that need no cluster. */
final class Schedulers {
    static final String DEFAULT = "heft";

    private Schedulers() {}

    static Scheduler named(String name) throws Failure {
        return Installed.plugin(Scheduler.class, "scheduler", name);
    }
}
