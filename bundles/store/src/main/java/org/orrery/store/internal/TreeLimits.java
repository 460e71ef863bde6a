package org.orrery.store.internal;

import java.io.IOException;
import java.util.Locale;

/**
 * How large a tree may be. A node keeps some 300 bytes for each file while it stores, fetches or
 * lists one, and has to survive that with a heap of 256 MB.
 */
public final class TreeLimits {
    /** The most files and folders. */
    public static final int MAX_ENTRIES = 250_000;

    /** The largest manifest, which has room for that many paths of 90 bytes. */
    public static final int MAX_MANIFEST_BYTES = 32 << 20;

    /** Linux opens no longer path. This also bounds how deep a scan recurses through links. */
    static final int MAX_PATH_BYTES = 4_096;

    private TreeLimits() {}

    /** Refuses a tree that has come to so many entries, in a manifest of so many bytes. */
    static void require(int entries, long manifestBytes) throws IOException {
        requireFew(entries);
        if (manifestBytes > MAX_MANIFEST_BYTES) {
            throw new IOException(
                    "the list of the files is over the limit of "
                            + (MAX_MANIFEST_BYTES >> 20)
                            + " MiB; pack them in an archive");
        }
    }

    static void requireFew(int entries) throws IOException {
        if (entries > MAX_ENTRIES) {
            throw new IOException(
                    String.format(
                            Locale.ROOT,
                            "there are more than %,d files and folders; pack them in an archive",
                            MAX_ENTRIES));
        }
    }

    static void requireShort(int pathBytes) throws IOException {
        if (pathBytes > MAX_PATH_BYTES) {
            throw new IOException("a path is longer than " + MAX_PATH_BYTES + " bytes");
        }
    }
}
