package org.orrery.protocol.history;

/**
 * Something that has happened. Of two facts with one key, the one that supersedes the other is
 * kept, so histories can be merged in any order and any number of times.
 */
public sealed interface Fact
        permits Warranted,
                Attempt,
                Ruling,
                Checkpoint,
                Holding,
                Enrolment,
                Conduct,
                SchedulerChoice,
                Lesson,
                Lot,
                Delivered,
                Unknown {
    /** What this is about. */
    String key();

    /** Whether this is to replace {@code known}, which has the same key. */
    boolean supersedes(Fact known);
}
