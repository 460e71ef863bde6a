package org.orrery.formats.wire;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.orrery.api.message.AssignmentMap;
import org.orrery.api.message.Handover;
import org.orrery.api.message.Message;
import org.orrery.api.message.Report;

/** Messages as topics and payloads. A payload is a format byte, then JSON under gzip. */
public final class MessageCodec {
    /** Matches every mapper's maps. */
    public static final String MAPS = "map/+";

    /** Matches every node's reports. */
    public static final String REPORTS = "report/+";

    private static final int FORMAT = 1;
    private static final Map<String, Class<? extends Message>> TYPES =
            Map.of("map", AssignmentMap.class, "report", Report.class, "handover", Handover.class);

    private MessageCodec() {}

    /** Matches the handovers that are meant for {@code node}. */
    public static String handoversTo(String node) {
        return "handover/" + node + "/+";
    }

    /** Where a message is published. The last level names its sender. */
    public static String topic(Message message) {
        if (message instanceof AssignmentMap map) {
            return "map/" + map.version().term().mapper();
        }
        if (message instanceof Handover handover) {
            return "handover/" + handover.to() + "/" + handover.from();
        }
        return "report/" + ((Report) message).node();
    }

    /** A message's payload. */
    public static byte[] encode(Message message) throws IOException {
        ByteArrayOutputStream payload = new ByteArrayOutputStream();
        payload.write(FORMAT);
        try (OutputStream packed = new GZIPOutputStream(payload)) {
            packed.write(Json.bytes(message));
        }
        return payload.toByteArray();
    }

    /**
     * Reads what arrived on a topic.
     *
     * @throws IOException if it is damaged, in another format, or not the topic's to carry
     */
    public static Message decode(String topic, byte[] payload) throws IOException {
        Class<? extends Message> type = TYPES.get(topic.split("/", 2)[0]);
        InputStream bytes = new ByteArrayInputStream(payload);
        if (type == null || bytes.read() != FORMAT) {
            throw new IOException("it is not a message in format " + FORMAT);
        }
        Message message = Json.read(new GZIPInputStream(bytes), type);
        if (!topic(message).equals(topic)) {
            throw new IOException("it belongs on " + topic(message));
        }
        return message;
    }
}
