package org.orrery.engine.mapper;

/** What one step has changed, and so how soon a new map or plan is needed. */
final class Changes {
    private boolean disturbed;
    private boolean mapOutdated;
    private int settled;

    /** The plan may no longer cover the work or suit the nodes. The map is outdated too. */
    void disturb() {
        disturbed = true;
        mapOutdated = true;
    }

    /** The map should change now, though the plan holds. */
    void outdateMap() {
        mapOutdated = true;
    }

    /**
     * A task has ended for good. Nodes work on without being told, so the map can wait a little.
     */
    void settle() {
        settled++;
    }

    boolean isDisturbed() {
        return disturbed;
    }

    boolean isMapOutdated() {
        return mapOutdated;
    }

    int settled() {
        return settled;
    }
}
