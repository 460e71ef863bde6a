package org.orrery.transport.http.internal;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The settings of {@link HttpTransport}. */
@ObjectClassDefinition(name = "Orrery HTTP transport", description = "Fetches files from peers.")
public @interface HttpSettings {
    @AttributeDefinition(min = "1", description = "Seconds that a peer has to accept a connection.")
    int connectTimeoutSeconds() default 10;

    @AttributeDefinition(
            min = "1",
            description = "Seconds without a byte after which a transfer is broken off.")
    int silenceTimeoutSeconds() default 30;
}
