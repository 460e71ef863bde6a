package org.orrery.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * As a {@link Seal}, but only a holder of the key can read the bytes. Users may listen at a broker,
 * and not all of them may see every file.
 */
public final class Veil {
    /** Veiled bytes start with this many that no others do. */
    public static final int NONCE_BYTES = 12;

    private static final int TAG_BYTES = 16;

    private final SecretKeySpec key;
    private final SecureRandom random = new SecureRandom();

    Veil(byte[] key) {
        this.key = new SecretKeySpec(key, "AES");
    }

    /** The payload, encrypted for one topic. */
    public byte[] draw(String topic, byte[] payload) {
        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        byte[] veiled = Arrays.copyOf(nonce, NONCE_BYTES + payload.length + TAG_BYTES);
        try {
            cipher(Cipher.ENCRYPT_MODE, topic, veiled)
                    .doFinal(payload, 0, payload.length, veiled, NONCE_BYTES);
            return veiled;
        } catch (GeneralSecurityException e) {
            throw new AssertionError("every Java runtime has AES-GCM", e);
        }
    }

    /** The payload, if a member veiled it for this topic and nothing has changed it. */
    public Optional<byte[]> lift(String topic, byte[] veiled) {
        if (veiled.length < NONCE_BYTES + TAG_BYTES) {
            return Optional.empty();
        }
        try {
            return Optional.of(
                    cipher(Cipher.DECRYPT_MODE, topic, veiled)
                            .doFinal(veiled, NONCE_BYTES, veiled.length - NONCE_BYTES));
        } catch (AEADBadTagException forged) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new AssertionError("every Java runtime has AES-GCM", e);
        }
    }

    private Cipher cipher(int mode, String topic, byte[] veiled) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, veiled, 0, NONCE_BYTES));
        cipher.updateAAD(topic.getBytes(UTF_8));
        return cipher;
    }
}
