package org.orrery.adapter.process.internal;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The adapter's settings. */
@ObjectClassDefinition(
        name = "Orrery process adapter",
        description = "Runs tasks as local processes.")
@interface Settings {
    long DEFAULT_LOG_LIMIT_BYTES = 8L << 20;
    long MIN_LOG_LIMIT_BYTES = 4096;
    long DEFAULT_LEFTOVER_GRACE_MILLIS = 2000;

    @AttributeDefinition(
            name = "Log limit (bytes)",
            description =
                    "The most that is kept of each of an attempt's two logs. A log that outgrows"
                            + " this keeps its end, under a line that marks the cut.",
            min = "" + MIN_LOG_LIMIT_BYTES)
    long logLimitBytes() default DEFAULT_LOG_LIMIT_BYTES;

    @AttributeDefinition(
            name = "Grace for leftovers (milliseconds)",
            description =
                    "The time from SIGTERM to SIGKILL for what a task's program left running when"
                            + " it ended.",
            min = "0")
    long leftoverGraceMillis() default DEFAULT_LEFTOVER_GRACE_MILLIS;

    @AttributeDefinition(
            name = "Wrapper",
            description =
                    "A command through which every task's program is started, such as a sandbox."
                            + " Single quotes keep a word with blanks together.",
            required = false)
    String wrapper() default "";
}
