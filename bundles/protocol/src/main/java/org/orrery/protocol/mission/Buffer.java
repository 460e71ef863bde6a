package org.orrery.protocol.mission;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where items wait until every application that reads them has.
 *
 * @param watch the absolute path of a folder whose finished files are taken as items
 * @param topic an MQTT topic filter whose messages are
 * @param nodes where those arrive. If there are none, every node watches the folder, and the
 *     mapper's listens to the topic
 * @param limit in items
 * @param quietSeconds for how long a file that is written in place must have stayed as it is
 */
public record Buffer(
        String id,
        @Nullable String watch,
        @Nullable String topic,
        List<String> nodes,
        int limit,
        WhenFull whenFull,
        double quietSeconds) {
    public static final int DEFAULT_LIMIT = 10_000;

    /** Every node keeps a line on each item that waits. */
    public static final int MAX_LIMIT = 100_000;

    public static final double DEFAULT_QUIET_SECONDS = 2;

    public Buffer {
        Mission.requireName(id);
        requireNonNull(whenFull, "whenFull");
        nodes = List.copyOf(nodes);
        if (limit < 1 || limit > MAX_LIMIT || !(quietSeconds >= 0)) {
            throw new IllegalArgumentException(
                    "buffer "
                            + id
                            + " must have a limit from 1 to "
                            + MAX_LIMIT
                            + ", and a quiet time of 0 or more");
        }
        if (watch != null && (topic != null || !watch.startsWith("/"))) {
            throw new IllegalArgumentException(
                    "buffer "
                            + id
                            + " may have the absolute path of a folder or a topic, and not both");
        }
    }

    /** Whether items reach it from outside the mission. */
    public boolean hasInlet() {
        return watch != null || topic != null;
    }

    /**
     * Whether some node would find the same files for both buffers, of which only one could have
     * each.
     */
    public boolean competesWith(Buffer other) {
        return watch != null
                && watch.equals(other.watch)
                && (nodes.isEmpty()
                        || other.nodes.isEmpty()
                        || !Collections.disjoint(nodes, other.nodes));
    }

    /** What becomes of an item for which there is no room. */
    public enum WhenFull {
        DROP_OLDEST,
        DROP_NEWEST,
        /** Files stay in their folder, and applications that write here do not start. */
        WAIT
    }
}
