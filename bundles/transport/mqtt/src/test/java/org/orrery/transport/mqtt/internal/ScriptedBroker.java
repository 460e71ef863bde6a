package org.orrery.transport.mqtt.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** The broker's end of a connection, played packet by packet to do what no real broker would. */
final class ScriptedBroker implements AutoCloseable {
    static final int CONNECT = 0x10;
    static final int PUBLISH_QOS_0_UNRETAINED = 0x30;
    static final int PUBLISH_QOS_1_UNRETAINED = 0x32;
    static final int SUBSCRIBE = 0x82;
    static final int UNSUBSCRIBE = 0xa2;

    private static final int PING = 0xc0;
    private static final int PATIENCE_MILLIS = 30_000;

    private final ServerSocket port = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
    private Socket client = new Socket();

    ScriptedBroker() throws IOException {
        port.setSoTimeout(PATIENCE_MILLIS);
    }

    String url() {
        return "tcp://127.0.0.1:" + port.getLocalPort();
    }

    /** Waits for the next connection, and only then drops the last. */
    void accept() throws IOException {
        Socket next = port.accept();
        client.close();
        client = next;
        client.setSoTimeout(PATIENCE_MILLIS);
    }

    /** Accepts a connection, answers its login with {@code code} and returns the login's body. */
    String answerLogin(int code) throws IOException {
        accept();
        String login = expect(CONNECT);
        send(0x20, "\0" + (char) code);
        return login;
    }

    /** Answers the next subscription with {@code code} and returns its filter. */
    String answerSubscription(int code) throws IOException {
        String body = expect(SUBSCRIBE);
        send(0x90, body.substring(0, 2) + (char) code);
        return body.substring(4, body.length() - 1);
    }

    void publish(String topic, String payload) throws IOException {
        send(PUBLISH_QOS_0_UNRETAINED, "\0" + (char) topic.length() + topic + payload);
    }

    /** Acknowledges the message that had this body. */
    void acknowledge(String body) throws IOException {
        int id = 2 + body.charAt(1);
        send(0x40, body.substring(id, id + 2));
    }

    /** Sends a byte for each character. */
    void write(String bytes) throws IOException {
        client.getOutputStream().write(bytes.getBytes(ISO_8859_1));
    }

    /** The body of the next packet but pings, a character for each byte. */
    String expect(int firstByte) throws IOException {
        var in = new DataInputStream(client.getInputStream());
        int first = in.readUnsignedByte();
        int length = 0;
        for (int shift = 0, digit = 0x80; digit >= 0x80; shift += 7) {
            digit = in.readUnsignedByte();
            length |= (digit & 0x7f) << shift;
        }
        if (first == PING) {
            return expect(firstByte);
        }
        assertThat(first).isEqualTo(firstByte);
        return new String(in.readNBytes(length), ISO_8859_1);
    }

    void hangUp() throws IOException {
        client.close();
    }

    private void send(int firstByte, String shortBody) throws IOException {
        write("" + (char) firstByte + (char) shortBody.length() + shortBody);
    }

    @Override
    public void close() throws IOException {
        port.close();
        client.close();
    }
}
