package org.orrery.store.internal;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.orrery.api.model.Digest;

/**
 * Where a store keeps what.
 *
 * <pre>
 * format          the version of this layout
 * blobs/DIGEST    whole, checked blobs
 * partial/DIGEST  the first bytes of blobs on their way here
 * tmp/            files being written, of no use after a restart
 * </pre>
 */
public final class StoreLayout {
    private static final String FORMAT = "orrery-store 1";

    private final Path blobs;
    private final Path partials;
    private final Path temporaries;
    private final AtomicLong temporaryCount = new AtomicLong();

    private StoreLayout(Path root) throws IOException {
        blobs = Files.createDirectories(root.resolve("blobs"));
        partials = Files.createDirectories(root.resolve("partial"));
        temporaries = Files.createDirectories(root.resolve("tmp"));
    }

    /** That of the store under {@code root}. */
    public static FormatMark mark(Path root) {
        return new FormatMark(root, FORMAT);
    }

    /** Checks or creates the layout under {@code root}, and clears its temporaries. */
    public static StoreLayout open(Path root) throws IOException {
        mark(root).claim();
        StoreLayout layout = new StoreLayout(root);
        try (DirectoryStream<Path> stale = Files.newDirectoryStream(layout.temporaries)) {
            for (Path file : stale) {
                Files.delete(file);
            }
        }
        return layout;
    }

    /** An unused name on the same file system as the blobs. */
    public Path newTemporary() {
        return temporaries.resolve(Long.toString(temporaryCount.incrementAndGet()));
    }

    /** The folders whose files are named by digests. */
    public List<Path> digestFolders() {
        return List.of(blobs, partials);
    }

    Path blobs() {
        return blobs;
    }

    Path blob(Digest digest) {
        return blobs.resolve(digest.hex());
    }

    Path partial(Digest digest) {
        return partials.resolve(digest.hex());
    }
}
