package org.orrery.protocol.cluster;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.model.Upgrade;
import org.orrery.protocol.model.Uptake;

/**
 * One rollout.
 *
 * @param cause why it has failed
 * @param inForce whether it is an upgrade that has been committed and not taken back
 * @param nodes those that it is for, if it is the latest; otherwise none
 */
public record UpgradeView(
        String id,
        long number,
        Upgrade upgrade,
        Upgrade.State state,
        @Nullable String cause,
        boolean inForce,
        List<Part> nodes) {
    /**
     * One node's part in it.
     *
     * @param stage null if the node is away, or has yet to come to this rollout
     */
    public record Part(
            String id, boolean away, Uptake.@Nullable Stage stage, @Nullable String cause) {}
}
