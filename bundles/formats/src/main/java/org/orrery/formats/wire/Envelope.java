package org.orrery.formats.wire;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * What a node puts in front of each message, so that a receiver can judge it before it reads it.
 *
 * @param site tells apart two nodes of one name. It lasts until the sender's machine reboots
 * @param life tells apart the sender's processes
 * @param serial rises with each message of one life
 * @param ageSeconds how long that life has lasted
 * @param roll the version of the sender's roll
 */
public record Envelope(int site, int life, int serial, int ageSeconds, int roll, byte[] body) {
    private static final byte FORMAT = 1;
    private static final int HEAD_BYTES = 1 + 5 * Integer.BYTES;

    /** Reads what {@link #bytes} wrote. */
    public static Envelope of(byte[] bytes) throws IOException {
        ByteBuffer head = ByteBuffer.wrap(bytes);
        if (bytes.length < HEAD_BYTES || head.get() != FORMAT) {
            throw new IOException("it is not in format " + FORMAT);
        }
        return new Envelope(
                head.getInt(),
                head.getInt(),
                head.getInt(),
                head.getInt(),
                head.getInt(),
                Arrays.copyOfRange(bytes, HEAD_BYTES, bytes.length));
    }

    /** A format byte, the five numbers and the body. */
    public byte[] bytes() {
        return ByteBuffer.allocate(HEAD_BYTES + body.length)
                .put(FORMAT)
                .putInt(site)
                .putInt(life)
                .putInt(serial)
                .putInt(ageSeconds)
                .putInt(roll)
                .put(body)
                .array();
    }
}
