package org.orrery.store.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.orrery.api.model.Digest;

/**
 * Spares from a sweep the blobs that are in use, or were so lately that whoever asks for the sweep
 * may not know of them yet. A blob is pinned before it is looked for, so it cannot vanish between
 * being found and being relied on.
 */
public final class Pins {
    /** Lapsed pins are cleared out whenever their number has grown by this much. */
    private static final int CLEARING_STEP = 4_096;

    private final Map<Digest, Count> counts = new HashMap<>();
    private final List<Long> sweepsBegunAtNanos = new ArrayList<>();
    private int clearAtSize = CLEARING_STEP;

    /** Pins that hold until they are closed, and for {@code linger} after that. */
    public Hold hold(Duration linger) {
        return new Hold(linger);
    }

    /**
     * A sweep has been decided on. Until it ends, it spares all that is pinned at this moment or
     * later.
     */
    public synchronized long beginSweep() {
        long nowNanos = System.nanoTime();
        sweepsBegunAtNanos.add(nowNanos);
        return nowNanos;
    }

    /** The sweep that began then is over. */
    public synchronized void endSweep(long begunAtNanos) {
        sweepsBegunAtNanos.remove(Long.valueOf(begunAtNanos));
    }

    /** Deletes the file of a blob, unless it has been pinned since a sweep began. */
    public synchronized void deleteUnlessPinned(Digest blob, Path file, long begunAtNanos)
            throws IOException {
        Count count = counts.get(blob);
        if (count == null || count.hasLapsed(begunAtNanos)) {
            Files.deleteIfExists(file);
        }
    }

    private synchronized void pin(Digest blob) {
        counts.computeIfAbsent(blob, digest -> new Count()).holds++;
    }

    private synchronized void unpin(Collection<Digest> blobs, Duration linger) {
        long nowNanos = System.nanoTime();
        for (Digest blob : blobs) {
            Count count = requireNonNull(counts.get(blob));
            count.holds--;
            if (nowNanos + linger.toNanos() - count.untilNanos > 0) {
                count.untilNanos = nowNanos + linger.toNanos();
            }
        }
        if (counts.size() >= clearAtSize) {
            long horizonNanos = sweepsBegunAtNanos.isEmpty() ? nowNanos : sweepsBegunAtNanos.get(0);
            counts.values().removeIf(count -> count.hasLapsed(horizonNanos));
            clearAtSize = counts.size() + CLEARING_STEP;
        }
    }

    /** The pins of one operation, on one thread. */
    public final class Hold implements AutoCloseable {
        private final Duration linger;
        private final List<Digest> blobs = new ArrayList<>();

        private Hold(Duration linger) {
            this.linger = linger;
        }

        /** Pins a blob, which need not exist yet. */
        public void add(Digest blob) {
            pin(blob);
            blobs.add(blob);
        }

        @Override
        public void close() {
            unpin(blobs, linger);
        }
    }

    private static final class Count {
        int holds;
        long untilNanos = System.nanoTime();

        boolean hasLapsed(long atNanos) {
            return holds == 0 && atNanos - untilNanos >= 0;
        }
    }
}
