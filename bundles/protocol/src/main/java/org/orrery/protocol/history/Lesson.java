package org.orrery.protocol.history;

import org.orrery.api.model.Profile;

/**
 * A profile, as a mapper last learnt or was given it.
 *
 * @param version rises with each change
 */
public record Lesson(Profile profile, long version) implements Fact {
    /** The most that a cluster keeps. The one that changed longest ago makes room. */
    public static final int MAX_KEPT = 5_000;

    /** The key of the one lesson that a cluster has for a kind of task on a node. */
    public static String keyOf(Profile.Kind kind, String node) {
        // Only the job's name is free text, so it comes last.
        return String.join(
                "/",
                "profile",
                node,
                kind.task(),
                Integer.toString(kind.mode()),
                kind.recipe(),
                kind.job());
    }

    /** The key of the lesson that a profile would be, or would replace. */
    public static String keyOf(Profile profile) {
        return keyOf(profile.kind(), profile.node());
    }

    @Override
    public String key() {
        return keyOf(profile);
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
