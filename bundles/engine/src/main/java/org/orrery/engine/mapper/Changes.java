package org.orrery.engine.mapper;

import java.util.LinkedHashSet;
import java.util.Set;
import org.orrery.protocol.history.Asset;

/** What the step under way has changed, and so how soon a new map or plan is needed. */
final class Changes {
    private final Set<Asset> assets = new LinkedHashSet<>();
    private boolean regrouped;
    private boolean disturbed;
    private boolean mapOutdated;
    private boolean estimatesOutdated;
    private int settled;

    /** A node has come, gone or changed its offer. That disturbs the plan. */
    void regroup() {
        regrouped = true;
        disturb();
    }

    /** The plan may no longer cover the work or suit the nodes. The map is outdated too. */
    void disturb() {
        disturbed = true;
        mapOutdated = true;
    }

    /** The plan still covers the work, but another may suit the nodes' load and links better. */
    void outdateEstimates() {
        estimatesOutdated = true;
    }

    /** The map should change now, though the plan holds. */
    void outdateMap() {
        mapOutdated = true;
    }

    /** A task or a copy is over. Nodes work on without being told, so the map can wait a little. */
    void settle() {
        settled++;
    }

    /** An asset has other holders than before, or is worth more. */
    void touch(Asset asset) {
        assets.add(asset);
    }

    boolean isRegrouped() {
        return regrouped;
    }

    boolean isDisturbed() {
        return disturbed;
    }

    boolean isMapOutdated() {
        return mapOutdated;
    }

    boolean areEstimatesOutdated() {
        return estimatesOutdated;
    }

    int settled() {
        return settled;
    }

    Set<Asset> touched() {
        return assets;
    }

    void endStep() {
        assets.clear();
        regrouped = false;
        disturbed = false;
        mapOutdated = false;
        estimatesOutdated = false;
        settled = 0;
    }
}
