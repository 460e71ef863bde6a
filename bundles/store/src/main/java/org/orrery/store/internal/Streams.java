package org.orrery.store.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;

/** Copying that can be interrupted, which the JDK's file streams cannot. */
public final class Streams {
    private static final int MIN_BUFFER_BYTES = 4 << 10;

    /** Large enough to make system calls cheap, and below G1's humongous size on a small heap. */
    private static final int MAX_BUFFER_BYTES = 256 << 10;

    private Streams() {}

    /** Throws if this thread has been interrupted, and leaves it so. */
    public static void checkInterrupt() throws InterruptedIOException {
        if (Thread.currentThread().isInterrupted()) {
            throw interrupted();
        }
    }

    /** Makes a file's bytes, or a folder's list of names, outlast a power cut. */
    public static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        } catch (ClosedByInterruptException e) {
            throw interrupted();
        }
    }

    static InterruptedIOException interrupted() {
        return new InterruptedIOException("the work on the files was interrupted");
    }

    /** Copies to the end of {@code in} and returns the count of bytes. */
    static long copy(InputStream in, OutputStream out) throws IOException {
        // Most files are small, and clearing a large buffer would cost more than copying them.
        byte[] buffer = new byte[MIN_BUFFER_BYTES];
        long total = 0;
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            checkInterrupt();
            out.write(buffer, 0, count);
            total += count;
            if (count == MIN_BUFFER_BYTES && buffer.length < MAX_BUFFER_BYTES) {
                buffer = new byte[MAX_BUFFER_BYTES];
            }
        }
        return total;
    }

    /** Feeds a file to a hash and returns its size in bytes. */
    static long hash(Path file, MessageDigest hash) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return copy(in, new DigestOutputStream(OutputStream.nullOutputStream(), hash));
        }
    }
}
