package org.orrery.web.internal;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The settings of the node's HTTP port that are Orrery's own. */
@ObjectClassDefinition(name = "Orrery HTTP port", description = "Limits on requests and transfers.")
public @interface WebSettings {
    /** The PID of these. */
    String PID = "org.orrery.web";

    @AttributeDefinition(
            min = "1",
            description = "Requests a second that one credential may make, beside those for files.")
    int requestsPerSecond() default 500;

    @AttributeDefinition(
            min = "0.01",
            description = "Seconds of a link's time that one transfer may have queued on it.")
    double queueSeconds() default 1;
}
