package org.orrery.store.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;

/**
 * Streams the entries of a manifest, and refuses any that {@link ManifestWriter} would not make.
 */
public final class ManifestReader implements Closeable {
    private static final int SHA_256_BYTES = 32;

    private final DataInputStream in;
    private @Nullable Entry previous;
    private int entries;
    private long manifestBytes;
    private long fileBytes;

    /** Reads from {@code source}, which is closed with this reader. */
    public ManifestReader(InputStream source) {
        in = new DataInputStream(new BufferedInputStream(source));
    }

    /** The next entry, or null at the end. A folder comes before what it holds. */
    public @Nullable Entry next() throws IOException {
        Entry before = previous;
        if (before == null) {
            readHeader();
            before = new Entry.Folder("");
            previous = before;
        }
        int kind = in.read();
        if (kind < 0) {
            return null;
        }
        Entry entry;
        try {
            entry = readEntry(kind);
        } catch (EOFException e) {
            throw invalid("it ends in the middle of an entry");
        } catch (CharacterCodingException e) {
            throw invalid("a path is not UTF-8");
        }
        entries++;
        TreeLimits.require(entries, manifestBytes);
        checkPlace(entry.path(), before);
        previous = entry;
        return entry;
    }

    /** The next entry that is a file, or null at the end. */
    public Entry.@Nullable File nextFile() throws IOException {
        for (Entry entry = next(); entry != null; entry = next()) {
            if (entry instanceof Entry.File file) {
                return file;
            }
        }
        return null;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private void readHeader() throws IOException {
        String header = new String(in.readNBytes(ManifestWriter.HEADER.length()), US_ASCII);
        if (!header.equals(ManifestWriter.HEADER)) {
            throw invalid("its format is not one that this version of Orrery knows");
        }
    }

    private Entry readEntry(int kind) throws IOException {
        int pathBytes = in.readUnsignedShort();
        TreeLimits.requireShort(pathBytes);
        ByteBuffer encoded = ByteBuffer.wrap(read(pathBytes));
        String path = UTF_8.newDecoder().decode(encoded).toString();
        if (kind == ManifestWriter.FOLDER) {
            return new Entry.Folder(path);
        }
        if (kind != ManifestWriter.FILE && kind != ManifestWriter.PROGRAM) {
            throw invalid("'" + path + "' is neither a file nor a folder");
        }
        long bytes = in.readLong();
        if (bytes < 0) {
            throw invalid("'" + path + "' has a negative size");
        }
        if (bytes > Long.MAX_VALUE - fileBytes) {
            // A sum that wrapped round would pass for one that fits on the disk.
            throw invalid("its files' sizes add up to more than can be counted");
        }
        fileBytes += bytes;
        Digest blob = new Digest(HexFormat.of().formatHex(read(SHA_256_BYTES)));
        return new Entry.File(path, kind == ManifestWriter.PROGRAM, bytes, blob);
    }

    private byte[] read(int count) throws IOException {
        byte[] bytes = new byte[count];
        in.readFully(bytes);
        manifestBytes += count;
        return bytes;
    }

    private static void checkPlace(String path, Entry before) throws IOException {
        if (!TreePaths.isValid(path)) {
            throw invalid("'" + path + "' is not a path inside the tree");
        }
        if (TreePaths.compare(before.path(), path) >= 0) {
            throw invalid("'" + path + "' is repeated or out of order");
        }
        String openFolder =
                before instanceof Entry.Folder ? before.path() : TreePaths.parent(before.path());
        if (!TreePaths.isWithin(openFolder, TreePaths.parent(path))) {
            throw invalid("'" + path + "' is not in a folder of the tree");
        }
    }

    private static IOException invalid(String cause) {
        return new IOException("the list of a tree's files is invalid: " + cause);
    }
}
