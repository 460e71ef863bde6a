package org.orrery.adapter.slurm.internal;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The adapter's settings. */
@ObjectClassDefinition(
        name = "Orrery Slurm adapter",
        description = "Offers a Slurm cluster beside this node's own slots.")
@interface Settings {
    /** Each attempt costs the node two threads, and a place in each report. */
    int MAX_SLOTS = 200;

    long MIN_LOG_LIMIT_BYTES = 4096;

    @AttributeDefinition(
            description = "A folder that this node and Slurm's nodes all see, at the same path.")
    String folder() default "";

    @AttributeDefinition(
            description = "The partition; empty for Slurm's default.",
            required = false)
    String partition() default "";

    @AttributeDefinition(
            description = "The account; empty for the user's default.",
            required = false)
    String account() default "";

    @AttributeDefinition(
            description = "More options for sbatch, separated by blanks.",
            required = false)
    String options() default "";

    @AttributeDefinition(
            description = "The most CPUs that this node's jobs hold or wait for.",
            min = "0",
            max = "" + MAX_SLOTS)
    int slots() default 64;

    @AttributeDefinition(
            description =
                    "Labels beside slurm, the system's and the architecture's, separated by commas.",
            required = false)
    String labels() default "";

    @AttributeDefinition(description = "A task's seconds are divided by this.")
    double speed() default 1;

    @AttributeDefinition(
            description = "A first guess at how long a job waits to start, in seconds.",
            min = "0")
    double queueSeconds() default 0.5;

    @AttributeDefinition(
            description = "Seconds between two calls of squeue while jobs go as they should.",
            min = "2")
    double pollSeconds() default 30;

    @AttributeDefinition(
            description = "The most that is kept of each of an attempt's two logs, in bytes.",
            min = "" + MIN_LOG_LIMIT_BYTES)
    long logLimitBytes() default 8L << 20;

    @AttributeDefinition(
            description = "The folder that holds Slurm's commands; empty for the node's PATH.",
            required = false)
    String commands() default "";

    @AttributeDefinition(
            description = "Their slurm.conf; empty for the one that they find.",
            required = false)
    String conf() default "";
}
