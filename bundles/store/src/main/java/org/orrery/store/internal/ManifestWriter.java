package org.orrery.store.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;

/**
 * Writes a manifest. A tree has exactly one, so equal trees have equal digests.
 *
 * <pre>
 * manifest = "orrery-tree 1\n" entry*        in the order of {@link TreePaths#compare}
 * entry    = 'd' path                        a folder
 *          | ('f' | 'x') path size sha256    a file, which with 'x' may be run
 * path     = length (2 bytes), then UTF-8    numbers are big-endian; a size has 8 bytes
 * </pre>
 */
public final class ManifestWriter implements Closeable {
    static final String HEADER = "orrery-tree 1\n";
    static final int FOLDER = 'd';
    static final int FILE = 'f';
    static final int PROGRAM = 'x';

    /** Most manifests are shorter than this. */
    private static final int BUFFER_BYTES = 1 << 10;

    private final MessageDigest hash = Digest.newHash();
    private final DataOutputStream out;
    private int entries;
    private long fileBytes;

    /** Starts a manifest in {@code sink}, which is closed with this writer. */
    public ManifestWriter(OutputStream sink) throws IOException {
        out =
                new DataOutputStream(
                        new BufferedOutputStream(new DigestOutputStream(sink, hash), BUFFER_BYTES));
        out.write(HEADER.getBytes(US_ASCII));
    }

    /** Adds the next entry in order. */
    public void add(Entry entry) throws IOException {
        if (entry instanceof Entry.File file) {
            begin(file.runnable() ? PROGRAM : FILE, file.path());
            out.writeLong(file.bytes());
            out.write(HexFormat.of().parseHex(file.blob().hex()));
            fileBytes += file.bytes();
        } else {
            begin(FOLDER, entry.path());
        }
        entries++;
        TreeLimits.require(entries, out.size());
    }

    /** Flushes the manifest and names its tree. */
    public Content finish() throws IOException {
        out.flush();
        return new Content(Digest.of(hash), fileBytes);
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    private void begin(int kind, String path) throws IOException {
        byte[] encoded = path.getBytes(UTF_8);
        TreeLimits.requireShort(encoded.length);
        out.writeByte(kind);
        out.writeShort(encoded.length);
        out.write(encoded);
    }
}
