package org.orrery.protocol.message;

import static java.util.Objects.requireNonNull;

/** Names one map. */
public record MapVersion(Term term, long serial) {
    public MapVersion {
        requireNonNull(term, "term");
    }

    /** The version that follows this one. */
    public MapVersion next() {
        return new MapVersion(term, serial + 1);
    }

    /** Whether this map is {@code other} or a later one. Serials compare only within a term. */
    public boolean hasReached(MapVersion other) {
        return term.equals(other.term) && serial >= other.serial;
    }
}
