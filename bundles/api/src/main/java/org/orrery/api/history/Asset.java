package org.orrery.api.history;

import org.orrery.api.model.Digest;

/** Files that nodes hold on behalf of a job. */
public record Asset(String job, Kind kind, Digest digest) {
    /** A job's definition or archive. */
    public static Asset document(String job, Digest blob) {
        return new Asset(job, Kind.DOCUMENT, blob);
    }

    /** One of a job's shipped files or folders. */
    public static Asset files(String job, Digest tree) {
        return new Asset(job, Kind.FILES, tree);
    }

    /** What one of a job's tasks made. */
    public static Asset output(String job, Digest tree) {
        return new Asset(job, Kind.OUTPUT, tree);
    }

    /** What one of a job's tasks may resume from. */
    public static Asset checkpoint(String job, Digest tree) {
        return new Asset(job, Kind.CHECKPOINT, tree);
    }

    /** Whether the digest names a tree, and not a single blob. */
    public boolean isTree() {
        return kind != Kind.DOCUMENT;
    }

    /** The kinds of asset. */
    public enum Kind {
        DOCUMENT,
        FILES,
        OUTPUT,
        CHECKPOINT
    }
}
