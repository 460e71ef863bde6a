package org.orrery.transport.mqtt.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;

/**
 * What a broker sends, with a {@code ?} for each character of a topic that Paho cannot read. One
 * sensor with an emoji in its topic would otherwise cost a listening node connection after
 * connection.
 */
final class LegibleTopics extends InputStream {
    private static final Pattern FATAL_TO_PAHO = Pattern.compile("[\\p{Cc}\\x{FDD0}-\\x{10FFFF}]");
    private static final int PUBLISH = 3;

    /** A packet's length has up to four digits of seven bits, and this bit in all but the last. */
    private static final int MORE_DIGITS = 0x80;

    private static final int DIGIT_BITS = 7;
    private static final int LENGTH_BITS = 4 * DIGIT_BITS;

    private final DataInputStream wire;

    /** The start of the current packet, up to the end of its topic if it has one. */
    private ByteArrayInputStream head = new ByteArrayInputStream(new byte[0]);

    private int restBytes;

    LegibleTopics(InputStream wire) {
        this.wire = new DataInputStream(wire);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (head.available() == 0 && restBytes == 0) {
            readHead();
        }
        if (head.available() > 0) {
            return head.read(into, offset, length);
        }
        int count = wire.read(into, offset, Math.min(length, restBytes));
        restBytes -= Math.max(count, 0);
        return count;
    }

    private void readHead() throws IOException {
        int first = wire.readUnsignedByte();
        restBytes = readLength();
        byte[] topic = first >> 4 == PUBLISH ? readTopic() : new byte[0];
        var mended = new ByteArrayOutputStream();
        mended.write(first);
        int length = topic.length + restBytes;
        for (; length >= MORE_DIGITS; length >>= DIGIT_BITS) {
            mended.write(length | MORE_DIGITS);
        }
        mended.write(length);
        mended.writeBytes(topic);
        head = new ByteArrayInputStream(mended.toByteArray());
    }

    private int readLength() throws IOException {
        int length = 0;
        for (int shift = 0; shift < LENGTH_BITS; shift += DIGIT_BITS) {
            int digit = wire.readUnsignedByte();
            length |= (digit & ~MORE_DIGITS) << shift;
            if (digit < MORE_DIGITS) {
                return length;
            }
        }
        throw new IOException("a packet's length has no end");
    }

    /** Returns it mended, after its length. */
    private byte[] readTopic() throws IOException {
        byte[] sent = new byte[wire.readUnsignedShort()];
        restBytes -= Short.BYTES + sent.length;
        if (restBytes < 0) {
            throw new IOException("a topic is longer than its packet");
        }
        wire.readFully(sent);
        byte[] topic =
                FATAL_TO_PAHO.matcher(new String(sent, UTF_8)).replaceAll("?").getBytes(UTF_8);
        return ByteBuffer.allocate(Short.BYTES + topic.length)
                .putShort((short) topic.length)
                .put(topic)
                .array();
    }
}
