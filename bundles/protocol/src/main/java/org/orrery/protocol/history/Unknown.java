package org.orrery.protocol.history;

/**
 * A fact of a kind that a later version has added. No history keeps it, and the facts beside it
 * count.
 */
public record Unknown() implements Fact {
    @Override
    public String key() {
        return "unknown";
    }

    @Override
    public boolean supersedes(Fact known) {
        return false;
    }
}
