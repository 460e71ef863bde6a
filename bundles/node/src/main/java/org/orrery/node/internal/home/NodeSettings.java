package org.orrery.node.internal.home;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** What a node offers, and how it runs tasks. */
@ObjectClassDefinition(name = "Orrery node", description = "What this node offers its cluster.")
public @interface NodeSettings {
    /** Stands for as much as the adapter finds on the machine. */
    int AS_FOUND = -1;

    @AttributeDefinition(
            description =
                    "Names or addresses by which others reach this node, separated by commas.")
    String addresses() default "";

    @AttributeDefinition(
            description = "Whether it also announces the addresses that its interfaces have.")
    boolean findsAddresses() default true;

    @AttributeDefinition(description = "Its HTTP port.", min = "1", max = "65535")
    int port();

    @AttributeDefinition(description = "Slots for tasks; -1 for one on each core.", min = "-1")
    int slots() default AS_FOUND;

    @AttributeDefinition(
            description =
                    "Memory for tasks, in bytes; -1 for the machine's, or its control group's.",
            min = "-1")
    long memoryBytes() default AS_FOUND;

    @AttributeDefinition(description = "A task's seconds are divided by this.")
    double speed() default 1;

    @AttributeDefinition(
            description = "Labels beside the system's and the architecture's, separated by commas.")
    String labels() default "";

    @AttributeDefinition(
            description = "Devices that need only counting, as KIND=COUNT, separated by commas.")
    String devices() default "";

    @AttributeDefinition(
            description = "Known link rates, as NODE=BYTES_PER_SECOND, separated by commas.")
    String links() default "";

    @AttributeDefinition(description = "The adapter that runs tasks.")
    String adapter() default "process";

    @AttributeDefinition(
            description =
                    "Seconds from asking a task to stop to killing it, unless the task says otherwise.",
            min = "0")
    double graceSeconds() default 3;

    @AttributeDefinition(
            description =
                    "Free bytes below which the disk counts as full; -1 for 64 MB or 5% of it, whichever is less.",
            min = "-1")
    long reserveBytes() default AS_FOUND;

    @AttributeDefinition(
            description = "Seconds over which the load of the node's owner is forecast.",
            min = "1",
            max = "900")
    int windowSeconds() default 120;

    @AttributeDefinition(
            description =
                    "Seconds for which a link is idle before it is probed, while there is work; 0 for no probes.",
            min = "0")
    double probeSeconds() default 60;
}
