package org.orrery.transport.chunks.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Optional;
import org.orrery.api.model.Digest;

/**
 * What one letter says.
 *
 * @param to the node that it is for. Any other passes it on
 * @param ticket pairs an answer with its request
 */
record Note(String from, String to, long ticket, Body body) {
    /** The size of every chunk but a blob's last. */
    static final int CHUNK_BYTES = 15 << 10;

    private static final int REQUEST = 1;
    private static final int CHUNK = 2;
    private static final int REFUSAL = 3;

    /** Reads one, unless it is of a kind that a later version has added. */
    static Optional<Note> of(byte[] text) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(text));
        int kind = in.readByte();
        if (kind < REQUEST || kind > REFUSAL) {
            return Optional.empty();
        }
        String from = in.readUTF();
        String to = in.readUTF();
        long ticket = in.readLong();
        Body body =
                switch (kind) {
                    case REQUEST -> new Request(new Digest(in.readUTF()), in.readLong());
                    case CHUNK -> new Chunk(in.readLong(), in.readAllBytes());
                    default -> new Refusal(in.readUTF());
                };
        return Optional.of(new Note(from, to, ticket, body));
    }

    Note answer(Answer answer) {
        return new Note(to, from, ticket, answer);
    }

    byte[] text() throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(text);
        out.writeByte(body instanceof Request ? REQUEST : body instanceof Chunk ? CHUNK : REFUSAL);
        out.writeUTF(from);
        out.writeUTF(to);
        out.writeLong(ticket);
        if (body instanceof Request request) {
            out.writeUTF(request.blob().hex());
            out.writeLong(request.offset());
        } else if (body instanceof Chunk chunk) {
            out.writeLong(chunk.blobBytes());
            out.write(chunk.bytes());
        } else {
            out.writeUTF(((Refusal) body).reason());
        }
        return text.toByteArray();
    }

    sealed interface Body {}

    sealed interface Answer extends Body {}

    /** For the chunk that starts at an offset. */
    record Request(Digest blob, long offset) implements Body {
        Request {
            if (offset < 0) {
                throw new IllegalArgumentException("no blob has a byte " + offset);
            }
        }
    }

    /** {@code blobBytes} is the size of the whole. */
    record Chunk(long blobBytes, byte[] bytes) implements Answer {}

    /** {@code reason} follows the holder's name in a message. */
    record Refusal(String reason) implements Answer {}
}
