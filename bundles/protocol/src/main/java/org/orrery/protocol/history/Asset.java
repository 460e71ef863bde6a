package org.orrery.protocol.history;

import java.util.Objects;
import java.util.stream.Stream;
import org.orrery.api.model.Digest;
import org.orrery.protocol.mission.Serial;

/**
 * Files that nodes hold on behalf of an owner.
 *
 * @param owner the id of a job or of a {@link Lot}, or the key of a {@link MissionRecord}
 */
public record Asset(String owner, Kind kind, Digest digest) {
    public Asset {
        Stream.of(owner, kind, digest).forEach(Objects::requireNonNull);
    }

    /** A job's definition or archive. */
    public static Asset document(String owner, Digest blob) {
        return new Asset(owner, Kind.DOCUMENT, blob);
    }

    /** One of a job's shipped files or folders. */
    public static Asset files(String owner, Digest tree) {
        return new Asset(owner, Kind.FILES, tree);
    }

    /** What one of a job's tasks made. */
    public static Asset output(String job, Digest tree) {
        return new Asset(job, Kind.OUTPUT, tree);
    }

    /** What one of a job's tasks may resume from. */
    public static Asset checkpoint(String job, Digest tree) {
        return new Asset(job, Kind.CHECKPOINT, tree);
    }

    /** Some of a lot's items. */
    public static Asset items(Serial lot, Digest tree) {
        return new Asset(lot.toString(), Kind.ITEMS, tree);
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
        CHECKPOINT,
        ITEMS
    }
}
