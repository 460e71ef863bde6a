package org.orrery.api.model;

import static java.util.Objects.requireNonNull;

/**
 * A tree of files, such as a task's output.
 *
 * @param digest covers the paths, contents and run bits
 * @param bytes the sum of the files' sizes
 */
public record Content(Digest digest, long bytes) {
    public Content {
        requireNonNull(digest, "digest");
    }
}
