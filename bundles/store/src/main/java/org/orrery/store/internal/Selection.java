package org.orrery.store.internal;

import org.jspecify.annotations.Nullable;

/** The part of a tree that lies at or under one path. */
public record Selection(String top) {
    /** Selects the file or folder that a user named, or everything for null. */
    public static Selection of(@Nullable String only) {
        return new Selection(only == null ? "" : TreePaths.tidy(only));
    }

    /** Whether this is the whole tree. */
    public boolean isEverything() {
        return top.isEmpty();
    }

    /** Whether an entry is selected. */
    public boolean includes(Entry entry) {
        return TreePaths.isWithin(entry.path(), top);
    }
}
