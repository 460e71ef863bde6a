package org.orrery.kit;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import org.orrery.api.host.Blobs;
import org.orrery.api.model.Digest;

/** A node's store, in memory. Thread-safe. */
public final class MemoryBlobs implements Blobs {
    private final Map<Digest, byte[]> blobs = new ConcurrentHashMap<>();

    /** Stores some bytes, and returns their digest. */
    public Digest add(byte[] bytes) {
        Digest digest = Digest.of(bytes);
        blobs.put(digest, bytes.clone());
        return digest;
    }

    @Override
    public OptionalLong size(Digest digest) {
        byte[] blob = blobs.get(digest);
        return blob == null ? OptionalLong.empty() : OptionalLong.of(blob.length);
    }

    @Override
    public InputStream open(Digest digest, long offset) throws IOException {
        byte[] blob = blobs.get(digest);
        if (blob == null) {
            throw new NoSuchFileException(digest.hex());
        }
        int from = (int) Math.min(offset, blob.length);
        return new ByteArrayInputStream(blob, from, blob.length - from);
    }

    @Override
    public void put(Digest digest, InputStream bytes) throws IOException {
        byte[] blob = bytes.readAllBytes();
        if (!Digest.of(blob).equals(digest)) {
            throw new Mismatch(digest);
        }
        blobs.put(digest, blob);
    }
}
