package org.orrery.commands.internal.offline;

import org.jspecify.annotations.Nullable;
import org.orrery.api.plan.Budget;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.shell.Durations;
import org.orrery.protocol.model.Seconds;
import picocli.CommandLine.Option;

/** The options that say how long a scheduler searches for a plan. */
final class BudgetOptions {
    /** That of {@code simulate} as well. */
    static final long USUAL_SEED = 1;

    private static final double USUAL_SECONDS = 1;
    private static final double MOST_SECONDS = 86_400;

    @Option(
            names = "--budget",
            paramLabel = "SECONDS",
            converter = Durations.class,
            description = "How long a scheduler may search for one plan. Default: 1.")
    private @Nullable Double seconds;

    @Option(
            names = "--steps",
            paramLabel = "N",
            description =
                    "Search for this many steps instead, which gives the same plan each time.")
    private @Nullable Long steps;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "For a scheduler's random choices. Default: " + USUAL_SEED + ".")
    private long seed = USUAL_SEED;

    void requireValid() throws Failure {
        if (steps != null && seconds != null) {
            throw Failure.badInput("give --budget or --steps, not both");
        }
        if (steps != null && steps < 0) {
            throw Failure.badInput("--steps must be 0 or more, but is " + steps);
        }
        if (seconds != null && !(seconds >= 0 && seconds <= MOST_SECONDS)) {
            throw Failure.badInput("--budget must be from 0 to 86,400 seconds, but is " + seconds);
        }
    }

    Budget budget() throws Failure {
        requireValid();
        int cores = Runtime.getRuntime().availableProcessors();
        return steps != null
                ? Budget.ofSteps(steps, cores)
                : Budget.of(Seconds.of(seconds != null ? seconds : USUAL_SECONDS), cores);
    }

    long seed() {
        return seed;
    }
}
