package org.orrery.api.plan;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a waiting task's earlier attempts rule out. The feasibility rule applies it, so a scheduler
 * need not.
 *
 * @param nodes why it may not run on these
 * @param modes why it may not run in these, by their index
 * @param poll the vote that its replicas have begun, if any
 */
public record Restriction(
        Map<String, String> nodes, Map<Integer, String> modes, @Nullable Poll poll) {
    public static final Restriction NONE = new Restriction(Map.of(), Map.of(), null);

    public Restriction {
        nodes = Map.copyOf(nodes);
        modes = Map.copyOf(modes);
    }

    /** A vote that wants so many more runs, each on another of these nodes, in this mode. */
    public record Poll(int mode, Set<String> electors, int runs) {
        public Poll {
            electors = Set.copyOf(electors);
        }
    }
}
