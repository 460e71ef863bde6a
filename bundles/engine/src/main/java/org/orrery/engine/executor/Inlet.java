package org.orrery.engine.executor;

import org.orrery.protocol.message.Report;
import org.orrery.protocol.mission.Buffer;

/**
 * A way in for a buffer's items, which this node is to keep open.
 *
 * @param room how many it may take now
 * @param listens whether it is to subscribe to the buffer's topic, and not only to pass on what it
 *     has heard before
 */
public record Inlet(String mission, Buffer buffer, int room, boolean listens) {
    /** The same for as long as the buffer is. */
    public String key() {
        return Report.Work.inletKey(mission, buffer.id());
    }
}
