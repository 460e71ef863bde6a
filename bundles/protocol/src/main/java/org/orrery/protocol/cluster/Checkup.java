package org.orrery.protocol.cluster;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one node says of itself, with or without a mapper.
 *
 * @param version the release of Orrery that it was started from
 * @param linkProfile the one that it was started with
 * @param roll the version of the roll that it has
 * @param rollsOfOthers the same of each node that it has heard
 * @param mapper the node whose map it follows, if any
 * @param brokerTrouble why it has no connection to a broker, if it has none
 */
public record Checkup(
        String node,
        String version,
        String linkProfile,
        long roll,
        Map<String, Long> rollsOfOthers,
        @Nullable String mapper,
        @Nullable String brokerTrouble,
        Dropped dropped) {
    public Checkup {
        rollsOfOthers = Map.copyOf(rollsOfOthers);
    }

    /**
     * The messages that it has dropped since it started.
     *
     * @param malformed damaged, too large, or sealed by no node of the cluster
     * @param stale older than one that had come on the same topic
     * @param forbidden not their sender's to send. A report counts for each such fact in it
     */
    public record Dropped(long malformed, long stale, long forbidden) {}
}
