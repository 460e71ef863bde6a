package org.orrery.transport.chunks.internal;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** How long the transport waits. */
@ObjectClassDefinition(name = "Orrery chunk transport", description = "Files by way of a broker.")
public @interface ChunkSettings {
    @AttributeDefinition(
            description = "Seconds that a peer has to send the first chunk of a file.",
            min = "0.1")
    double answerTimeoutSeconds() default 4.5;

    @AttributeDefinition(
            description = "Seconds without a chunk after which a transfer is broken off.",
            min = "0.1")
    double silenceTimeoutSeconds() default 30;

    @AttributeDefinition(
            description = "While a chunk takes longer than these seconds, no other is asked for.",
            min = "0")
    double queueSeconds() default 1;
}
