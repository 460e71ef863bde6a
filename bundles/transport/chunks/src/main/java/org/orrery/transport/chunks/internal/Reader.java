package org.orrery.transport.chunks.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.orrery.api.host.Blobs;
import org.orrery.api.model.Digest;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads chunks for other nodes. A blob stays open from one request to the next, since the store
 * checks only a blob that is read through from its start. Not thread-safe.
 */
final class Reader implements AutoCloseable {
    private static final int MAX_OPEN = 32;

    /** A request that is this near to where a stream stands is of the same transfer. */
    private static final int NEAR_BYTES = Window.CHUNKS * Note.CHUNK_BYTES;

    private static final Logger LOG = LoggerFactory.getLogger(Reader.class);

    private final Blobs blobs;

    /** The one that was used last comes last. */
    private final Map<Key, Cursor> open = new LinkedHashMap<>();

    Reader(Blobs blobs) {
        this.blobs = blobs;
    }

    Note.Answer read(String node, Note.Request request) {
        try {
            // A missing blob is opened all the same, which is how the node learns of the loss.
            long size = blobs.size(request.blob()).orElse(0);
            return new Note.Chunk(
                    size, read(new Key(node, request.blob()), request.offset(), size));
        } catch (NoSuchFileException e) {
            return new Note.Refusal("does not have " + request.blob());
        } catch (IOException e) {
            return new Note.Refusal("cannot read " + request.blob() + ": " + e.getMessage());
        }
    }

    /** Lets go of the blobs of transfers that were given up. It can be used again. */
    @Override
    public void close() {
        open.values().forEach(Cursor::close);
        open.clear();
    }

    private byte[] read(Key key, long offset, long size) throws IOException {
        Cursor known = open.remove(key);
        if (known != null && Math.abs(offset - known.position()) > NEAR_BYTES) {
            known.close();
            known = null;
        }
        if (known != null && offset < known.position()) {
            // A chunk was lost on its way, and the transfer goes on from where it is.
            keep(key, known);
            try (InputStream again = blobs.open(key.blob(), offset)) {
                return again.readNBytes(Note.CHUNK_BYTES);
            }
        }

        Cursor cursor = known != null ? known : new Cursor(blobs.open(key.blob(), offset), offset);
        boolean goesOn = false;
        try {
            cursor.stream().skipNBytes(offset - cursor.position());
            byte[] bytes = cursor.stream().readNBytes(Note.CHUNK_BYTES);
            goesOn = offset + bytes.length < size;
            return bytes;
        } finally {
            if (goesOn) {
                keep(key, new Cursor(cursor.stream(), offset + Note.CHUNK_BYTES));
            } else {
                cursor.close();
            }
        }
    }

    private void keep(Key key, Cursor cursor) {
        open.put(key, cursor);
        if (open.size() > MAX_OPEN) {
            requireNonNull(open.remove(open.keySet().iterator().next())).close();
        }
    }

    private record Key(String node, Digest blob) {}

    private record Cursor(InputStream stream, long position) {
        void close() {
            try {
                stream.close();
            } catch (IOException e) {
                LOG.debug("A blob that was only read could not be closed", e);
            }
        }
    }
}
