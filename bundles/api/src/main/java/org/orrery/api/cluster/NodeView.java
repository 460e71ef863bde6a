package org.orrery.api.cluster;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A node, by its last report.
 *
 * @param running how many attempts hold resources there
 * @param joined whether the mapper has taken account of all that it has done
 * @param closedBecause why it takes no new work, if it takes none
 * @param toHandOver for a draining node, how many of its files have yet to be copied elsewhere
 * @param plugins the names of its plug-ins, by kind
 */
public record NodeView(
        String id,
        State state,
        String url,
        long pid,
        int slots,
        int running,
        boolean joined,
        @Nullable String closedBecause,
        boolean draining,
        int toHandOver,
        Set<String> labels,
        Map<String, List<String>> plugins) {

    /** How recently the mapper has heard a node. */
    public enum State {
        UP,
        /** Its reports are late; its work is left with it. */
        SUSPECT,
        /** Its work has been taken away. It may always return. */
        LOST
    }
}
