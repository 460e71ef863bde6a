package org.orrery.api.adapter;

/** What an attempt's failure counts against. */
public enum Blame {
    /** It uses one of the task's retries. */
    TASK,
    /** The node failed. That counts only if it keeps happening to one task. */
    NODE,
    /**
     * The node's disk was full. That counts as {@link #NODE} does, and the task then avoids the
     * node.
     */
    DISK,
    /** A device could not be loaded, or was upset. The task falls back on a mode without it. */
    DEVICE,
    /**
     * An annex would not or could not run it. The task avoids that annex, and fails if no other
     * node could take it.
     */
    ANNEX,
    /** The attempt was no longer wanted, or had to give way. */
    NOBODY
}
