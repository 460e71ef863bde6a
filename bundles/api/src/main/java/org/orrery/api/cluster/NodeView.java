package org.orrery.api.cluster;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A node, by its last report.
 *
 * @param running how many attempts hold resources there
 * @param plugins the names of its plug-ins, by kind
 */
public record NodeView(
        String id,
        State state,
        String url,
        long pid,
        int slots,
        int running,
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
