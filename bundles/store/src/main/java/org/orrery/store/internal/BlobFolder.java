package org.orrery.store.internal;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.OptionalLong;
import org.orrery.api.host.Blobs;
import org.orrery.api.model.Digest;

/** The whole blobs of a store. Each enters in one atomic step, and leaves if found damaged. */
public final class BlobFolder {
    private final StoreLayout layout;

    private final Runnable onDamage;

    /**
     * Keeps blobs where {@code layout} says, and runs {@code onDamage} after it has dropped one.
     */
    public BlobFolder(StoreLayout layout, Runnable onDamage) {
        this.onDamage = onDamage;
        this.layout = layout;
    }

    /** The size of a blob in bytes, if it is here. */
    public OptionalLong size(Digest digest) throws IOException {
        try {
            return OptionalLong.of(Files.size(layout.blob(digest)));
        } catch (NoSuchFileException absent) {
            return OptionalLong.empty();
        }
    }

    /** Whether a file's blob is here. One that a power cut left short is dropped. */
    public boolean has(Entry.File file) throws IOException {
        OptionalLong size = size(file.blob());
        if (size.isEmpty() || size.getAsLong() == file.bytes()) {
            return size.isPresent();
        }
        // It may be the manifest that is wrong, and that must not cost a good blob.
        MessageDigest hash = Digest.newHash();
        Streams.hash(layout.blob(file.blob()), hash);
        if (Digest.of(hash).equals(file.blob())) {
            throw new IOException("the tree gives the wrong size for '" + file.path() + "'");
        }
        Files.deleteIfExists(layout.blob(file.blob()));
        onDamage.run();
        return false;
    }

    /** Reads a blob. A read from the start checks it, so that peers do not ask for ever in vain. */
    public InputStream open(Digest digest, long offset) throws IOException {
        Path blob = layout.blob(digest);
        try {
            long bytes = Files.size(blob);
            InputStream in = Files.newInputStream(blob);
            if (offset == 0) {
                return new CheckedInput(in, digest, bytes, () -> drop(digest));
            }
            try {
                in.skipNBytes(Math.min(offset, bytes));
                return in;
            } catch (IOException e) {
                in.close();
                throw e;
            }
        } catch (NoSuchFileException absent) {
            throw new NoSuchFileException(digest.hex(), null, "it is not in this node's store");
        }
    }

    /** Throws if a blob is missing or damaged. */
    public void verify(Digest digest) throws IOException {
        try (InputStream in = open(digest, 0)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
    }

    /** Whether a blob is here and undamaged, found by reading all of it. */
    public boolean isIntact(Digest digest) {
        try {
            verify(digest);
            return true;
        } catch (IOException missingOrDropped) {
            return false;
        }
    }

    /** Makes the bytes of these blobs, and their names, outlast a power cut. */
    public void sync(Collection<Digest> digests) throws IOException {
        for (Digest digest : digests) {
            Streams.sync(layout.blob(digest));
        }
        Streams.sync(layout.blobs());
    }

    /** Copies a file's blob over {@code target}, checking it on the way. */
    public void copy(Entry.File file, Path target) throws IOException {
        try (InputStream in = open(file.blob(), 0);
                OutputStream out = Files.newOutputStream(target)) {
            Streams.copy(in, out);
        }
    }

    /** Stores a blob, in place of any damaged copy. */
    public void put(Digest digest, InputStream bytes) throws IOException {
        Path draft = layout.newTemporary();
        try {
            write(digest, bytes, draft);
            admit(digest, draft);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Stores a file that has just been hashed, and that its maker will not write again. */
    public void adopt(Entry.File entry, Path file) throws IOException {
        if (has(entry) || link(entry.blob(), file)) {
            return;
        }
        Path draft = layout.newTemporary();
        try (InputStream in = Files.newInputStream(file)) {
            write(entry.blob(), in, draft);
            admit(entry.blob(), draft);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Moves in a file of the store's own that is known to have this digest. */
    public void admit(Digest digest, Path checked) throws IOException {
        Files.move(checked, layout.blob(digest), ATOMIC_MOVE);
    }

    private boolean link(Digest digest, Path file) throws IOException {
        // Whoever holds another name for the file could change the blob through it.
        if (!Files.getAttribute(file, "unix:nlink").equals(1)) {
            return false;
        }
        try {
            Files.createLink(layout.blob(digest), file);
            return true;
        } catch (FileSystemException otherDiskOrOwner) {
            return false;
        }
    }

    private IOException drop(Digest digest) throws IOException {
        Files.deleteIfExists(layout.blob(digest));
        onDamage.run();
        return new IOException("the stored copy of " + digest + " was damaged, and is now dropped");
    }

    private static void write(Digest digest, InputStream bytes, Path draft) throws IOException {
        MessageDigest hash = Digest.newHash();
        try (OutputStream out = new DigestOutputStream(Files.newOutputStream(draft), hash)) {
            Streams.copy(bytes, out);
        }
        if (!Digest.of(hash).equals(digest)) {
            throw new Blobs.Mismatch(digest);
        }
    }
}
