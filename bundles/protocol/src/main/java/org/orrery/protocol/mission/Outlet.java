package org.orrery.protocol.mission;

import org.jspecify.annotations.Nullable;

/**
 * Where items leave a mission: as files in a folder, or as MQTT messages.
 *
 * @param folder an absolute path
 * @param node the one that writes or publishes them; null for the mapper's
 */
public record Outlet(@Nullable String folder, @Nullable String topic, @Nullable String node) {
    public Outlet {
        if ((folder == null) == (topic == null) || (folder != null && !folder.startsWith("/"))) {
            throw new IllegalArgumentException(
                    "items are delivered to the absolute path of a folder, or to a topic");
        }
    }
}
