package org.orrery.estimator.olsr.internal;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The settings of {@link OlsrEstimator}. */
@ObjectClassDefinition(
        name = "Orrery OLSR estimator",
        description = "Estimates link rates in a radio mesh.")
public @interface OlsrSettings {
    @AttributeDefinition(description = "A shell command that prints the topology as NetJSON.")
    String topologyCommand() default "";

    @AttributeDefinition(description = "A file to read in place of topologyCommand's output.")
    String topologyFile() default "";

    @AttributeDefinition(description = "A shell command that prints a channel survey, as iw does.")
    String surveyCommand() default "";

    @AttributeDefinition(description = "A file to read in place of surveyCommand's output.")
    String surveyFile() default "";

    @AttributeDefinition(min = "1", description = "Seconds after which a command is killed.")
    int commandTimeoutSeconds() default 2;

    @AttributeDefinition(
            description = "This node's address in the mesh; empty for the topology's router_id.")
    String address() default "";

    @AttributeDefinition(
            min = "1",
            description = "Bytes a second that this node's radio carries on an idle channel.")
    long capacityBytesPerSecond() default 812_500;

    @AttributeDefinition(
            min = "-1",
            description = "Other radios in this one's carrier-sense range; -1 to count by hops.")
    int carrierSenseNodes() default -1;

    @AttributeDefinition(min = "1", description = "The carrier-sense range, in hops.")
    int carrierSenseHops() default 2;
}
