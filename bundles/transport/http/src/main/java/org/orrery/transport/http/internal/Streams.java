package org.orrery.transport.http.internal;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;

/** The copy loop at both ends of a transfer. */
final class Streams {
    private static final int BUFFER_BYTES = 128 << 10;

    private Streams() {}

    /** Copies exactly {@code length} bytes, unless the thread is interrupted. */
    static void copy(InputStream from, OutputStream to, long length) throws IOException {
        byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, length)];
        for (long left = length; left > 0; ) {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("interrupted");
            }
            int count = from.read(buffer, 0, (int) Math.min(buffer.length, left));
            if (count < 0) {
                throw new EOFException(
                        "cut off after %d of %d bytes".formatted(length - left, length));
            }
            to.write(buffer, 0, count);
            left -= count;
        }
    }
}
