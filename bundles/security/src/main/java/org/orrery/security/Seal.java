package org.orrery.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Shows that some bytes come from a holder of a key, and what they were meant for. A map makes
 * nodes run programs, so getting a message past a broker must not be enough to publish one.
 */
public final class Seal {
    private static final String ALGORITHM = "HmacSHA256";

    /** Half of the HMAC, since radio time is scarce. */
    private static final int TAG_BYTES = 16;

    private final byte[] key;

    Seal(byte[] key) {
        this.key = key;
    }

    /** The payload with a tag after it. */
    public byte[] close(String topic, byte[] payload) {
        return ByteBuffer.allocate(payload.length + TAG_BYTES)
                .put(payload)
                .put(tag(topic, payload))
                .array();
    }

    /** The tag alone, as text. */
    public String tagOf(String topic, byte[] payload) {
        return HexFormat.of().formatHex(tag(topic, payload));
    }

    /** The payload, if a member sealed it for this topic and nothing has changed it. */
    public Optional<byte[]> open(String topic, byte[] sealed) {
        int length = sealed.length - TAG_BYTES;
        if (length < 0) {
            return Optional.empty();
        }
        byte[] payload = Arrays.copyOf(sealed, length);
        byte[] tag = Arrays.copyOfRange(sealed, length, sealed.length);
        return MessageDigest.isEqual(tag(topic, payload), tag)
                ? Optional.of(payload)
                : Optional.empty();
    }

    /** A veil under a key that follows from this one's. */
    public Veil veil() {
        // Every tag is of a text that holds a NUL, so none gives this away.
        return new Veil(hmac().doFinal("veil".getBytes(UTF_8)));
    }

    private Mac hmac() {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key, ALGORITHM));
            return mac;
        } catch (GeneralSecurityException e) {
            throw new AssertionError("every Java runtime has " + ALGORITHM, e);
        }
    }

    private byte[] tag(String topic, byte[] payload) {
        Mac mac = hmac();
        // No topic holds a NUL, so the border between the two cannot be moved.
        mac.update((topic + '\0').getBytes(UTF_8));
        return Arrays.copyOf(mac.doFinal(payload), TAG_BYTES);
    }
}
