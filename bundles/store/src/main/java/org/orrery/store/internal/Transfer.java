package org.orrery.store.internal;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import org.orrery.api.model.Digest;

/** One blob on its way into a file, which may hold its first bytes already. */
public final class Transfer extends OutputStream {
    private final OutputStream file;
    private final MessageDigest hash;
    private long roomBytes;

    private Transfer(OutputStream file, MessageDigest hash, long roomBytes) {
        this.file = file;
        this.hash = hash;
        this.roomBytes = roomBytes;
    }

    /**
     * Appends to {@code partial} until it is the blob. If the source fails, what came is kept for
     * the next try. If what came is wrong, the file is deleted.
     *
     * @param maxBytes the size of the blob, or where that is unknown, a limit to it
     */
    public static void complete(Path partial, Digest blob, long maxBytes, Source source)
            throws IOException {
        Streams.checkInterrupt();
        MessageDigest hash = Digest.newHash();
        try (OutputStream file = Files.newOutputStream(partial, CREATE, APPEND)) {
            long offset = Streams.hash(partial, hash);
            if (digestSoFar(hash).equals(blob)) {
                return;
            }
            if (offset < maxBytes) {
                Transfer sink = new Transfer(file, hash, maxBytes - offset);
                try {
                    source.copy(offset, sink);
                } catch (IOException e) {
                    if (!sink.overflowed()) {
                        throw e;
                    }
                }
                if (sink.overflowed()) {
                    throw discard(partial, blob, "it is longer than " + maxBytes + " bytes");
                }
            }
        }
        if (!Digest.of(hash).equals(blob)) {
            throw discard(partial, blob, "it does not have that digest");
        }
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        Streams.checkInterrupt();
        roomBytes -= length;
        if (overflowed()) {
            throw new IOException("more bytes came than were expected");
        }
        file.write(bytes, offset, length);
        hash.update(bytes, offset, length);
    }

    private boolean overflowed() {
        return roomBytes < 0;
    }

    private static Digest digestSoFar(MessageDigest hash) {
        try {
            return Digest.of((MessageDigest) hash.clone());
        } catch (CloneNotSupportedException e) {
            throw new AssertionError("the JDK's SHA-256 can be cloned", e);
        }
    }

    private static IOException discard(Path partial, Digest blob, String cause) throws IOException {
        Files.deleteIfExists(partial);
        return new IOException("the copy of " + blob + " arrived damaged: " + cause);
    }
}
