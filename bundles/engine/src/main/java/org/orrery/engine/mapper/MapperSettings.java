package org.orrery.engine.mapper;

import java.time.Duration;

/**
 * What an operator can set of the mapper.
 *
 * @param reviewPeriod how often the plan is compared with a fresh one while tasks wait
 * @param assumedBytesPerSecond the rate between nodes of which nothing is known
 * @param keepJobs how many ended jobs are kept, with their results and logs
 * @param keepFor how long after its end a job is kept at most
 */
public record MapperSettings(
        Duration reviewPeriod, double assumedBytesPerSecond, int keepJobs, Duration keepFor) {
    /** The shipped settings. */
    public static final MapperSettings STANDARD =
            new MapperSettings(Duration.ofSeconds(1), 1e8, 1_000, Duration.ofDays(7));
}
