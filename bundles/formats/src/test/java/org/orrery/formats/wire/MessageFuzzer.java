package org.orrery.formats.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.orrery.protocol.message.Message;

/**
 * Any message is refused, or can be passed on. An input is a topic, a line break and the JSON,
 * since damage to deflated bytes seldom gets past the inflater.
 */
public final class MessageFuzzer {
    private MessageFuzzer() {}

    public static void fuzzerInitialize() throws IOException {
        for (Message message : CodecsTest.MESSAGES) {
            Files.writeString(
                    Path.of("corpus", message.getClass().getSimpleName()),
                    MessageCodec.topic(message) + "\n" + new String(Json.bytes(message), UTF_8));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        String[] parts = new String(input, UTF_8).split("\n", 2);
        Message message;
        try {
            message =
                    MessageCodec.decode(
                            parts[0],
                            parts.length < 2 ? Envelope.of(input).body() : pack(parts[1]));
        } catch (IOException refused) {
            return;
        }
        assertThat(MessageCodec.decode(parts[0], MessageCodec.encode(message)))
                .isInstanceOf(message.getClass());
    }

    private static byte[] pack(String json) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(1);
        Deflater deflater = new Deflater(Deflater.NO_COMPRESSION, true);
        try (OutputStream packed = new DeflaterOutputStream(bytes, deflater)) {
            packed.write(json.getBytes(UTF_8));
        } finally {
            deflater.end();
        }
        return bytes.toByteArray();
    }
}
