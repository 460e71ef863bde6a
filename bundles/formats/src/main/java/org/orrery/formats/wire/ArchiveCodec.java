package org.orrery.formats.wire;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.orrery.protocol.history.JobArchive;

/** An ended job's archive as a blob: a format byte, then JSON under gzip. */
public final class ArchiveCodec {
    private static final int FORMAT = 1;

    private ArchiveCodec() {}

    /** The blob for an archive. */
    public static byte[] encode(JobArchive archive) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(FORMAT);
        try (OutputStream packed = new GZIPOutputStream(bytes)) {
            Json.write(archive, packed);
        }
        return bytes.toByteArray();
    }

    /** Reads an archive, and closes the stream. */
    public static JobArchive decode(InputStream bytes) throws IOException {
        try (bytes) {
            if (bytes.read() != FORMAT) {
                throw new IOException("it is not in format " + FORMAT);
            }
            return Json.read(new GZIPInputStream(bytes), JobArchive.class);
        }
    }
}
