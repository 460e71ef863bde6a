package org.orrery.transport.mqtt.internal;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The settings of {@link MqttBus}. */
@ObjectClassDefinition(name = "Orrery MQTT transport", description = "Carries maps and reports.")
public @interface MqttSettings {
    @AttributeDefinition(
            description = "Whether brokers are to tell others when this node's connection breaks.")
    boolean leavesWill() default true;

    @AttributeDefinition(
            min = "1",
            description =
                    "Seconds of quiet before the broker is pinged. A connection that stays silent"
                            + " for as long again is replaced.")
    int keepAliveSeconds() default 15;

    @AttributeDefinition(
            min = "1",
            description =
                    "Seconds that the broker has to accept a login, a subscription or an item. An item gets one more for each 4,000 bytes.")
    int answerTimeoutSeconds() default 10;

    @AttributeDefinition(
            min = "1",
            description = "The longest pause between two tries to connect, in seconds.")
    int maxBackoffSeconds() default 2;
}
