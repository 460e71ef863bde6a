package org.orrery.formats.wire;

import java.io.IOException;
import java.io.InputStream;
import org.orrery.api.history.JobArchive;

/** An ended job's archive as a blob: a format byte, then JSON under gzip. */
public final class ArchiveCodec {
    private static final int FORMAT = 1;

    private ArchiveCodec() {}

    /** The blob for an archive. */
    public static byte[] encode(JobArchive archive) throws IOException {
        return Packed.encode(FORMAT, archive);
    }

    /** Reads an archive, and closes the stream. */
    public static JobArchive decode(InputStream bytes) throws IOException {
        return Packed.decode(FORMAT, bytes, JobArchive.class);
    }
}
