/** The embedded MQTT broker, on Moquette. */
@NullMarked
package org.orrery.transport.broker.internal;

import org.jspecify.annotations.NullMarked;
