package org.orrery.formats.wire;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Job;

/** A job's definition as a blob. Equal jobs give equal bytes, so each crosses to a node once. */
public final class JobCodec {
    private static final int FORMAT = 1;

    private JobCodec() {}

    /** The blob for a job. */
    public static byte[] encode(Job job) {
        return Json.bytes(new Document(FORMAT, job));
    }

    /** Reads a job, and closes the stream. */
    public static Job decode(InputStream bytes) throws IOException {
        Document document = Json.read(bytes, Document.class);
        if (document.format() != FORMAT || document.job() == null) {
            throw new Json.Malformed("it is not a job definition in format " + FORMAT, null);
        }
        return document.job();
    }

    record Document(int format, @Nullable Job job) {}
}
