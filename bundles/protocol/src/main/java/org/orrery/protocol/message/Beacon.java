package org.orrery.protocol.message;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/**
 * A mapper's periodic sign of life.
 *
 * @param serial rises with each beacon of a term
 * @param stalledMillis for how long the mapper has been held up in this term, all told. It tells a
 *     late sender from a late message
 * @param map the map in force
 * @param echoes the latest report heard of each node. A node follows only a mapper that hears it
 * @param readByAll the position in the mapper's history that every member has journalled
 * @param resigning whether the mapper is making way for another candidate
 */
public record Beacon(
        long serial,
        long stalledMillis,
        MapVersion map,
        Map<String, Stamp> echoes,
        long readByAll,
        boolean resigning)
        implements Message {
    public Beacon {
        requireNonNull(map, "map");
        echoes = Map.copyOf(echoes);
    }

    /** Whose beacon this is. */
    public Term term() {
        return map.term();
    }

    @Override
    public String sender() {
        return term().mapper();
    }
}
