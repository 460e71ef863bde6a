package org.orrery.protocol.cluster;

/** Where a job stands. */
public enum JobState {
    /** No task has started. */
    WAITING,
    RUNNING,
    DONE,
    /** A task failed, and all that did not depend on it has ended. */
    FAILED,
    CANCELLED;

    /** Whether this state is final. */
    public boolean hasEnded() {
        return this != WAITING && this != RUNNING;
    }
}
