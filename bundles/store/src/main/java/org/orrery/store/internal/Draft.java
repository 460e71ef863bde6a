package org.orrery.store.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;

/**
 * A blob that is being written. A small one stays in memory, so one that the store has already
 * costs no file.
 */
public final class Draft implements Closeable {
    private static final int SMALL_BYTES = 16 << 10;

    private final StoreLayout layout;
    private final ByteArrayOutputStream start = new ByteArrayOutputStream();
    private OutputStream sink = start;
    private @Nullable Path file;

    /** An empty draft. */
    public Draft(StoreLayout layout) {
        this.layout = layout;
    }

    /** Takes its bytes, and must be closed before it is {@linkplain #enter entered}. */
    public OutputStream output() {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (file == null && start.size() + length > SMALL_BYTES) {
                    spill();
                }
                sink.write(bytes, offset, length);
            }

            @Override
            public void close() throws IOException {
                sink.close();
            }
        };
    }

    /** Makes it the blob of the digest that it is known to have. */
    public void enter(Digest digest, BlobFolder blobs) throws IOException {
        if (file != null) {
            blobs.admit(digest, file);
        } else if (blobs.size(digest).orElse(-1) != start.size()) {
            blobs.put(digest, new ByteArrayInputStream(start.toByteArray()));
        }
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            Files.deleteIfExists(file);
        }
    }

    private void spill() throws IOException {
        file = layout.newTemporary();
        sink = Files.newOutputStream(file);
        start.writeTo(sink);
    }
}
