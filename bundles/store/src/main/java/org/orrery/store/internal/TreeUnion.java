package org.orrery.store.internal;

import java.io.IOException;
import java.util.Collection;
import java.util.SortedMap;
import java.util.TreeMap;

/** Joins trees. Of two entries with one path the first stays, unless both are folders. */
public final class TreeUnion {
    private final SortedMap<String, Entry> entries = new TreeMap<>(TreePaths::compare);
    private long pathCharacters;

    /** Adds what a manifest has and the earlier ones lack. */
    public void add(ManifestReader manifest) throws IOException {
        for (Entry entry = manifest.next(); entry != null; entry = manifest.next()) {
            String parent = TreePaths.parent(entry.path());
            boolean hasFolder = parent.isEmpty() || entries.get(parent) instanceof Entry.Folder;
            if (hasFolder && entries.putIfAbsent(entry.path(), entry) == null) {
                pathCharacters += entry.path().length();
                TreeLimits.require(entries.size(), pathCharacters);
            }
        }
    }

    /** In a manifest's order. */
    public Collection<Entry> entries() {
        return entries.values();
    }
}
