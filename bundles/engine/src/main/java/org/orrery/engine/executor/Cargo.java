package org.orrery.engine.executor;

import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;

/** Something that is needed in this node's store. */
public sealed interface Cargo {
    /** The tree or the blob. */
    Digest digest();

    /** A job's definition, which is to be read as well. */
    record Definition(Digest digest) implements Cargo {}

    /**
     * Files of a tree.
     *
     * @param only the one file or folder that is needed, or null for all
     */
    record Files(Digest digest, @Nullable String only) implements Cargo {}

    /** All of a tree or a blob, synced to the disk. */
    record Copy(Digest digest, boolean isTree) implements Cargo {}
}
