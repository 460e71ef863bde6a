package org.orrery.protocol.history;

import java.util.List;

/**
 * A bounded stretch of one history, whose facts are numbered in the order in which it learnt them.
 * A page starts where the reader last said that it was, so none depends on another's arrival.
 *
 * @param after the position before its first fact
 * @param through the position that the reader is at afterwards
 * @param isLast whether the history had nothing beyond that
 */
public record Page(long after, long through, boolean isLast, List<Fact> facts) {
    /** For a reader that is not to be told anything yet. */
    public static final Page NONE = new Page(0, 0, false, List.of());

    public Page {
        facts = List.copyOf(facts);
    }

    /** This stretch, with other facts. */
    public Page with(List<Fact> others) {
        return new Page(after, through, isLast, others);
    }

    /** Whether this takes a reader at {@code position} further, and leaves no gap. */
    public boolean continues(long position) {
        return after <= position && position < through;
    }
}
