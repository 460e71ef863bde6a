package org.orrery.store.internal;

import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import org.orrery.api.model.Digest;

/**
 * Reads a blob of known size, and throws in place of its last bytes if it has the wrong digest. So
 * even a reader that counts bytes, and never asks for the end, cannot get all of a damaged blob.
 */
public final class CheckedInput extends InputStream {
    /** What to do about the wrong digest. */
    @FunctionalInterface
    public interface Mismatch {
        /** Deals with the damage and returns what the reader is to be told. */
        IOException found() throws IOException;
    }

    private final InputStream in;
    private final Digest expected;
    private final Mismatch mismatch;
    private final MessageDigest hash = Digest.newHash();
    private long remainingBytes;
    private boolean verified;

    /** Reads the first {@code bytes} of {@code in}, which is closed with this stream. */
    public CheckedInput(InputStream in, Digest expected, long bytes, Mismatch mismatch) {
        this.in = in;
        this.expected = expected;
        this.remainingBytes = bytes;
        this.mismatch = mismatch;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        int count =
                remainingBytes == 0
                        ? -1
                        : in.read(buffer, offset, (int) Math.min(length, remainingBytes));
        if (count > 0) {
            hash.update(buffer, offset, count);
            remainingBytes -= count;
        }
        if (!verified && (count < 0 || remainingBytes == 0)) {
            if (!Digest.of(hash).equals(expected)) {
                throw mismatch.found();
            }
            verified = true;
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
