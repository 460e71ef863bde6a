package org.orrery.protocol.history;

/**
 * The scheduler that an operator chose last.
 *
 * @param version rises with each choice
 */
public record SchedulerChoice(String name, long version) implements Fact {
    /** The key of every choice. */
    public static final String KEY = "scheduler";

    @Override
    public String key() {
        return KEY;
    }

    @Override
    public boolean supersedes(Fact known) {
        SchedulerChoice other = (SchedulerChoice) known;
        return version == other.version ? name.compareTo(other.name) > 0 : version > other.version;
    }
}
