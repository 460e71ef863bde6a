package org.orrery.commands.internal.client;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.orrery.api.model.Digest;

/**
 * The small blobs that have lately been downloaded. Many results of a wide job are often alike, or
 * empty.
 */
final class SmallBlobs {
    private static final int SMALL_BYTES = 4 << 10;
    private static final int MOST = 256;

    private final Map<Digest, byte[]> recent = new LinkedHashMap<>();

    /** Writes a blob from {@code offset} on, if it is here. */
    synchronized boolean copy(Digest blob, long offset, OutputStream sink) throws IOException {
        byte[] bytes = recent.get(blob);
        if (bytes == null || offset > bytes.length) {
            return false;
        }
        sink.write(bytes, (int) offset, bytes.length - (int) offset);
        return true;
    }

    /** Passes on what is said to be a blob, and keeps it if it is that and is small. */
    void relay(Digest blob, InputStream body, OutputStream sink) throws IOException {
        byte[] start = body.readNBytes(SMALL_BYTES);
        sink.write(start);
        if (body.transferTo(sink) == 0 && Digest.of(start).equals(blob)) {
            keep(blob, start);
        }
    }

    private synchronized void keep(Digest blob, byte[] bytes) {
        recent.put(blob, bytes);
        if (recent.size() > MOST) {
            recent.remove(recent.keySet().iterator().next());
        }
    }
}
