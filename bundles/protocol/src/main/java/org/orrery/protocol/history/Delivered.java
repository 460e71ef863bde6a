package org.orrery.protocol.history;

import org.orrery.protocol.mission.Serial;

/** A node has handed all the items of a lot to their application's outlet. */
public record Delivered(Serial lot) implements Fact {
    /** The key of the delivery of {@code lot}. */
    public static String keyOf(Serial lot) {
        return "delivered/" + lot;
    }

    @Override
    public String key() {
        return keyOf(lot);
    }

    @Override
    public boolean supersedes(Fact known) {
        return false;
    }
}
