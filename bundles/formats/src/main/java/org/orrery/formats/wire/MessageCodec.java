package org.orrery.formats.wire;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.message.Beacon;
import org.orrery.protocol.message.Briefing;
import org.orrery.protocol.message.Handover;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.message.Notice;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.message.Will;

/**
 * Messages as topics and payloads. A payload is a format byte, then JSON deflated, which starts
 * from a dictionary of what idle nodes say. Without it, a report would be three times the size.
 */
public final class MessageCodec {
    /** The most JSON that a message may unpack to. */
    public static final int MAX_UNPACKED_BYTES = 32 << 20;

    private static final int FORMAT = 1;

    /** Part of the format: a message can be unpacked only with the very same bytes. */
    private static final byte[] DICTIONARY = dictionary();

    private static final Map<Class<? extends Message>, String> KINDS =
            Map.of(
                    AssignmentMap.class,
                    "map",
                    Beacon.class,
                    "beacon",
                    Briefing.class,
                    "briefing",
                    Report.class,
                    "report",
                    Handover.class,
                    "handover",
                    Notice.class,
                    "notice",
                    Will.class,
                    "will");

    private MessageCodec() {}

    /** Matches all the messages of a kind that {@code node} may be sent. */
    public static String filter(Class<? extends Message> kind, String node) {
        boolean isAddressed = kind.equals(Briefing.class) || kind.equals(Handover.class);
        return KINDS.get(kind) + (isAddressed ? "/" + node : "") + "/+";
    }

    /** The node that publishes on a topic. */
    public static String sender(String topic) {
        return topic.substring(topic.lastIndexOf('/') + 1);
    }

    /** Where a message is published: its kind, its addressee if it has one, and its sender. */
    public static String topic(Message message) {
        return KINDS.get(message.getClass())
                + message.addressee().map(node -> "/" + node).orElse("")
                + "/"
                + message.sender();
    }

    /** A message's payload. */
    public static byte[] encode(Message message) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(FORMAT);
        Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
        deflater.setDictionary(DICTIONARY);
        try (OutputStream packed = new DeflaterOutputStream(bytes, deflater)) {
            packed.write(Json.bytes(message));
        } finally {
            deflater.end();
        }
        return bytes.toByteArray();
    }

    /**
     * Reads what arrived on a topic.
     *
     * @throws IOException if it is damaged, too large, in another format, or not the topic's to
     *     carry
     */
    public static Message decode(String topic, byte[] payload) throws IOException {
        Class<? extends Message> type =
                KINDS.entrySet().stream()
                        .filter(kind -> topic.startsWith(kind.getValue() + "/"))
                        .findAny()
                        .orElseThrow(() -> new IOException("no message belongs on that topic"))
                        .getKey();
        Message message = unpack(payload, type);
        if (!topic(message).equals(topic)) {
            throw new IOException("it belongs on " + topic(message));
        }
        return message;
    }

    private static Message unpack(byte[] payload, Class<? extends Message> type)
            throws IOException {
        InputStream bytes = new ByteArrayInputStream(payload);
        if (bytes.read() != FORMAT) {
            throw new IOException("it is not in format " + FORMAT);
        }
        Inflater inflater = new Inflater(true);
        inflater.setDictionary(DICTIONARY);
        try {
            return Json.readBounded(new InflaterInputStream(bytes, inflater), type);
        } finally {
            inflater.end();
        }
    }

    private static byte[] dictionary() {
        try (InputStream in =
                MessageCodec.class.getResourceAsStream("dictionary-" + FORMAT + ".txt")) {
            return requireNonNull(in).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
