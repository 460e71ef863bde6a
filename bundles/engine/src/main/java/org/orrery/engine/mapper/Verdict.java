package org.orrery.engine.mapper;

/** Where a task stands. */
enum Verdict {
    /** It waits or runs, for the first time or because its output is needed and gone. */
    OPEN,
    DONE,
    FAILED,
    /** It cannot run, because a task that it depends on has failed. */
    SKIPPED,
    /** All that depend on it have gone on without it, or have failed and would have. */
    LEFT_OUT
}
