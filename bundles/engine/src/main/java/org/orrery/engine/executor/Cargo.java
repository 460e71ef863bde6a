package org.orrery.engine.executor;

import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;

/** Something that an assignment needs in this node's store before it can start. */
public sealed interface Cargo {
    /** A job's definition. */
    record Definition(Digest blob) implements Cargo {}

    /**
     * Files of a tree.
     *
     * @param only the one file or folder that is needed, or null for all
     */
    record Files(Digest tree, @Nullable String only) implements Cargo {}
}
