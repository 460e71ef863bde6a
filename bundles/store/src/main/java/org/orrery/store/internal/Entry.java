package org.orrery.store.internal;

import org.orrery.api.model.Digest;

/** One line of a manifest. */
public sealed interface Entry {
    /** Where it lies in the tree, as a {@linkplain TreePaths#isValid valid} path. */
    String path();

    /** A folder. Every folder has an entry, so empty ones are kept. */
    record Folder(String path) implements Entry {}

    /** A regular file. Of its permissions, only whether it may be run is kept. */
    record File(String path, boolean runnable, long bytes, Digest blob) implements Entry {}
}
