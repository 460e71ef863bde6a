package org.orrery.formats.files.internal.syntax;

import org.orrery.formats.files.BadInput;

/**
 * The room that Java's heap has for what a user's file turns into. Readers claim it before they
 * allocate, because an {@link OutOfMemoryError} comes only after long collections, and ends a node.
 *
 * <p>Claims are estimates. Whenever they have used up the room that was last seen, the heap is
 * measured again, so their errors do not add up and whatever else fills it is allowed for.
 */
public final class Heap {
    /** The old generation's share. With more alive than that, every collection is a full one. */
    private static final double USABLE_SHARE = 2.0 / 3;

    /** A claim has to leave this share free, or the next ones would each cost a collection. */
    private static final double SPARE_SHARE = 0.05;

    /** About the most that a byte of an ordinary file comes to, once it is parsed and read. */
    private static final int BYTES_PER_FILE_BYTE = 32;

    private final Runtime runtime = Runtime.getRuntime();
    private long roomBytes;
    private long foreseenBytes;

    /** Claims room for what stands at {@code place}, or refuses that. */
    public void claim(long bytes, Place place) throws BadInput {
        if (!has(bytes)) {
            throw place.refusal(shortage(bytes));
        }
        roomBytes -= bytes;
    }

    /** Whether a claim of so many bytes would be granted. */
    boolean has(long bytes) {
        if (bytes > roomBytes) {
            long wantedBytes = bytes + (long) (runtime.maxMemory() * SPARE_SHARE);
            if (wantedBytes > freeBytes() && wantedBytes <= usableBytes()) {
                // Only a collection tells garbage from what is alive.
                System.gc();
            }
            long freeBytes = freeBytes();
            if (wantedBytes > freeBytes) {
                return false;
            }
            roomBytes = freeBytes;
        }
        return true;
    }

    /** Notes a file's size, so that a refusal half-way through can advise a heap for all of it. */
    void foresee(long fileBytes) {
        foreseenBytes = Math.max(foreseenBytes, fileBytes * BYTES_PER_FILE_BYTE);
    }

    /** Says that there is no room for so many more bytes, and how to make some. */
    String shortage(long bytes) {
        long neededBytes = Math.max(foreseenBytes, usableBytes() + bytes);
        long enoughMegabytes = (long) (neededBytes / (USABLE_SHARE - 2 * SPARE_SHARE)) >> 20;
        return "this is too large for Java's heap of %d MB; run the command from a shell with JDK_JAVA_OPTIONS=-Xmx%dm"
                .formatted(runtime.maxMemory() >> 20, Long.highestOneBit(enoughMegabytes) << 1);
    }

    private long usableBytes() {
        return (long) (runtime.maxMemory() * USABLE_SHARE);
    }

    private long freeBytes() {
        return usableBytes() - (runtime.totalMemory() - runtime.freeMemory());
    }
}
