package org.orrery.engine.mission;

import java.util.List;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.mission.Item;
import org.orrery.protocol.mission.Serial;
import org.orrery.protocol.mission.Serials;

/**
 * An item's stay in a buffer. They compare oldest first.
 *
 * @param turn orders those that came at one moment
 */
record Stay(Item item, Serial lot, Asset asset, long sinceNanos, long turn)
        implements Comparable<Stay> {
    static Serials idsOf(List<Stay> stays) {
        return Serials.of(stays.stream().map(Stay::id));
    }

    Serial id() {
        return item.id();
    }

    @Override
    public int compareTo(Stay other) {
        return sinceNanos != other.sinceNanos
                ? Long.signum(sinceNanos - other.sinceNanos)
                : Long.compare(turn, other.turn);
    }
}
