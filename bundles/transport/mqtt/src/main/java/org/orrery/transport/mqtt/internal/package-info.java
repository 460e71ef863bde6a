/** The message bus, on the Paho MQTT client. */
@NullMarked
package org.orrery.transport.mqtt.internal;

import org.jspecify.annotations.NullMarked;
