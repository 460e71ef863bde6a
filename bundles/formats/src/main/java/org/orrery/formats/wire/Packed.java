package org.orrery.formats.wire;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A format byte, then JSON under gzip. */
final class Packed {
    private Packed() {}

    static byte[] encode(int format, Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(format);
        try (OutputStream packed = new GZIPOutputStream(bytes)) {
            packed.write(Json.bytes(value));
        }
        return bytes.toByteArray();
    }

    static <T> T decode(int format, InputStream bytes, Class<T> type) throws IOException {
        try (bytes) {
            if (bytes.read() != format) {
                throw new IOException("it is not in format " + format);
            }
            return Json.read(new GZIPInputStream(bytes), type);
        }
    }
}
