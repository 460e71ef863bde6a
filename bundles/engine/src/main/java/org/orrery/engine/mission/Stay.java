package org.orrery.engine.mission;

import org.orrery.api.history.Asset;
import org.orrery.api.mission.Item;
import org.orrery.api.mission.Serial;

/**
 * An item's stay in a buffer. They compare oldest first.
 *
 * @param turn orders those that came at one moment
 */
record Stay(Item item, Serial lot, Asset asset, long sinceNanos, long turn)
        implements Comparable<Stay> {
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
