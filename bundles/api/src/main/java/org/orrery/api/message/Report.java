package org.orrery.api.message;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Attempt;

/**
 * A node's state, for the mapper.
 *
 * @param boot rises with each start of the node
 * @param serial rises with each report of one boot
 * @param map the map that the node had acted on when it wrote this
 * @param attempts those that hold resources, and those that have ended but are still in the map
 * @param waits why assignments that only this node can explain have not started, by assignment
 */
public record Report(
        Offer offer,
        long boot,
        long serial,
        @Nullable MapVersion map,
        List<Attempt> attempts,
        Map<String, String> waits)
        implements Message {

    public Report {
        attempts = List.copyOf(attempts);
        waits = Map.copyOf(waits);
    }

    /** The id of the node that wrote this. */
    public String node() {
        return offer.node().id();
    }

    /** Whether the node had acted on {@code version}, or a later map, when it wrote this. */
    public boolean hasSeen(MapVersion version) {
        return map != null && map.hasReached(version);
    }
}
