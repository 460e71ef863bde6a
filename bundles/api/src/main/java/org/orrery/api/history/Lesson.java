package org.orrery.api.history;

import org.orrery.api.model.Profile;

/**
 * A profile, as a mapper last learnt or was given it.
 *
 * @param version rises with each change
 */
public record Lesson(Profile profile, long version) implements Fact {
    /** The key of the lesson about a profile's subject. */
    public static String keyOf(String subject) {
        return "profile/" + subject;
    }

    @Override
    public String key() {
        return keyOf(profile.subject());
    }

    @Override
    public boolean supersedes(Fact known) {
        Lesson other = (Lesson) known;
        // Between the two sides of a partition either will do, as long as all take the same.
        return version == other.version
                ? profile.toString().compareTo(other.profile.toString()) > 0
                : version > other.version;
    }
}
