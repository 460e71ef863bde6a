package org.orrery.node.internal.home;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import org.orrery.api.model.Digest;

/**
 * What blobs have been read as, for as long as anything uses that. So a node holds a large job
 * once, however many want it.
 */
public final class Readings<T> {
    private final Map<Digest, WeakReference<T>> byBlob = new HashMap<>();

    /** One at a time, which also bounds the room that reading takes. */
    public synchronized T of(Digest blob, Reader<T> reader) throws IOException {
        WeakReference<T> earlier = byBlob.get(blob);
        T value = earlier == null ? null : earlier.get();
        return value != null ? value : keep(blob, reader.read());
    }

    public synchronized T keep(Digest blob, T value) {
        byBlob.values().removeIf(gone -> gone.get() == null);
        byBlob.put(blob, new WeakReference<>(value));
        return value;
    }

    /** Reads the blob, if nothing holds what it was read as. */
    public interface Reader<T> {
        T read() throws IOException;
    }
}
