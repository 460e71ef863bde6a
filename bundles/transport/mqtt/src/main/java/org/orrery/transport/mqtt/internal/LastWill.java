package org.orrery.transport.mqtt.internal;

/** What a broker is to publish if a connection to it breaks. */
final class LastWill {
    final String topic;
    final byte[] payload;

    LastWill(String topic, byte[] payload) {
        this.topic = topic;
        this.payload = payload.clone();
    }
}
