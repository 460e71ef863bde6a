package org.orrery.transport.broker.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;

/** A sensor's or a consumer's end of a connection, played packet by packet. */
final class ScriptedClient implements AutoCloseable {
    static final int PUBLISH_QOS_1 = 0x32;
    static final int PUBACK = 0x40;
    static final int AGAIN = 0x08;
    static final int RETAIN = 0x01;

    private static final int PATIENCE_MILLIS = 30_000;
    private static final String PACKET_ID = "\0\1";

    private final Socket socket;

    /** Logs in. */
    ScriptedClient(Holder holder) throws IOException {
        socket =
                holder.tls()
                        .getSocketFactory()
                        .createSocket(InetAddress.getLoopbackAddress(), holder.port);
        socket.setSoTimeout(PATIENCE_MILLIS);
        socket.setTcpNoDelay(true);
        send(0x10, text("MQTT") + "\4\2\0\0" + text(holder.node()));
        assertThat(expect(0x20).body()).isEqualTo("\0\0");
    }

    /** Returns the QoS that the broker grants. */
    int subscribe(String filter, int qos) throws IOException {
        send(0x82, PACKET_ID + text(filter) + (char) qos);
        return expect(0x90).body().charAt(2);
    }

    void unsubscribe(String filter) throws IOException {
        send(0xa2, PACKET_ID + text(filter));
        expect(0xb0);
    }

    /** At QoS 1, and waits for the acknowledgement. */
    void publish(int flags, String topic, String payload) throws IOException {
        offer(flags, topic, payload);
        expect(PUBACK);
    }

    void offer(int flags, String topic, String payload) throws IOException {
        send(PUBLISH_QOS_1 | flags, text(topic) + PACKET_ID + payload);
    }

    /** Acknowledges the next message, and returns its topic and payload. */
    String take() throws IOException {
        Packet message = expect(PUBLISH_QOS_1);
        String rest = message.body().substring(2 + message.topic().length());
        send(PUBACK, rest.substring(0, 2));
        return message.topic() + ": " + rest.substring(2);
    }

    Packet next() throws IOException {
        var in = new DataInputStream(socket.getInputStream());
        int first = in.readUnsignedByte();
        int length = 0;
        for (int shift = 0, digit = 0x80; digit >= 0x80; shift += 7) {
            digit = in.readUnsignedByte();
            length |= (digit & 0x7f) << shift;
        }
        return new Packet(first, new String(in.readNBytes(length), ISO_8859_1));
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private Packet expect(int firstByte) throws IOException {
        Packet packet = next();
        assertThat(packet.firstByte()).isEqualTo(firstByte);
        return packet;
    }

    private void send(int firstByte, String body) throws IOException {
        var packet = new ByteArrayOutputStream();
        packet.write(firstByte);
        int length = body.length();
        for (; length >= 0x80; length >>= 7) {
            packet.write(length | 0x80);
        }
        packet.write(length);
        packet.writeBytes(body.getBytes(ISO_8859_1));
        packet.writeTo(socket.getOutputStream());
    }

    private static String text(String shortText) {
        String bytes = new String(shortText.getBytes(UTF_8), ISO_8859_1);
        return "\0" + (char) bytes.length() + bytes;
    }

    /** Its body has a character for each byte. */
    record Packet(int firstByte, String body) {
        String topic() {
            return body.substring(2, 2 + body.charAt(1));
        }
    }
}
