package org.orrery.formats.wire;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import org.orrery.api.message.AssignmentMap;
import org.orrery.api.message.Beacon;
import org.orrery.api.message.Briefing;
import org.orrery.api.message.Handover;
import org.orrery.api.message.Message;
import org.orrery.api.message.Report;
import org.orrery.api.message.Will;

/** Messages as topics and payloads. A payload is a format byte, then JSON under gzip. */
public final class MessageCodec {
    private static final int FORMAT = 1;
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
                    Will.class,
                    "will");

    private MessageCodec() {}

    /** Matches all the messages of a kind that {@code node} may be sent. */
    public static String filter(Class<? extends Message> kind, String node) {
        boolean isAddressed = kind.equals(Briefing.class) || kind.equals(Handover.class);
        return KINDS.get(kind) + (isAddressed ? "/" + node : "") + "/+";
    }

    /** Whether a topic is one that {@code node} publishes on. */
    public static boolean isFrom(String topic, String node) {
        return topic.endsWith("/" + node);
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
        return Packed.encode(FORMAT, message);
    }

    /**
     * Reads what arrived on a topic.
     *
     * @throws IOException if it is damaged, in another format, or not the topic's to carry
     */
    public static Message decode(String topic, byte[] payload) throws IOException {
        Class<? extends Message> type =
                KINDS.entrySet().stream()
                        .filter(kind -> topic.startsWith(kind.getValue() + "/"))
                        .findAny()
                        .orElseThrow(() -> new IOException("no message belongs on that topic"))
                        .getKey();
        Message message = Packed.decode(FORMAT, new ByteArrayInputStream(payload), type);
        if (!topic(message).equals(topic)) {
            throw new IOException("it belongs on " + topic(message));
        }
        return message;
    }
}
