package org.orrery.transport.broker.internal;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The settings of {@link EmbeddedBroker}. */
@ObjectClassDefinition(name = "Orrery MQTT broker", description = "A broker inside this node.")
public @interface BrokerSettings {
    @AttributeDefinition(description = "The address to listen on.")
    String host() default "127.0.0.1";

    @AttributeDefinition(min = "1", max = "65535", description = "The TCP port to listen on.")
    int port() default 7444;
}
