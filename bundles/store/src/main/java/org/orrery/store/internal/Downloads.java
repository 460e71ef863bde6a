package org.orrery.store.internal;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.orrery.api.model.Digest;

/** Brings blobs into a store, each by one thread at a time. */
public final class Downloads {
    private final StoreLayout layout;
    private final BlobFolder blobs;
    private final Set<Digest> underWay = new HashSet<>();

    /** Downloads into {@code blobs}, by way of the partial files of {@code layout}. */
    public Downloads(StoreLayout layout, BlobFolder blobs) {
        this.layout = layout;
        this.blobs = blobs;
    }

    /**
     * Returns once a blob is here. If another thread is bringing it, this one waits for as long as
     * that thread's source allows, and goes on from its own source if the other fails.
     */
    public void bring(Digest blob, long maxBytes, Source source) throws IOException {
        if (blobs.size(blob).isPresent()) {
            return;
        }
        claim(blob);
        try {
            if (blobs.size(blob).isEmpty()) {
                Path partial = layout.partial(blob);
                Transfer.complete(partial, blob, maxBytes, source);
                blobs.admit(blob, partial);
            }
        } finally {
            release(blob);
        }
    }

    /** How much of a blob of this size is neither here nor has begun to arrive. */
    public long lackingBytes(Digest blob, long bytes) throws IOException {
        return blobs.size(blob).isPresent() ? 0 : bytes - layout.partial(blob).toFile().length();
    }

    private synchronized void claim(Digest blob) throws InterruptedIOException {
        try {
            while (!underWay.add(blob)) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Streams.interrupted();
        }
    }

    private synchronized void release(Digest blob) {
        underWay.remove(blob);
        notifyAll();
    }
}
