package org.orrery.node.internal.home;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Random;
import org.orrery.api.model.Digest;

/**
 * The blob that every node serves for others to time their links by: bytes that no link can
 * compress.
 */
public final class ProbeBlob {
    public static final int BYTES = 128 << 10;

    private static final byte[] NOISE = noise();

    public static final Digest DIGEST = Digest.of(NOISE);

    private ProbeBlob() {}

    public static InputStream open(long offset) {
        int from = (int) Math.min(offset, BYTES);
        return new ByteArrayInputStream(NOISE, from, BYTES - from);
    }

    public static boolean is(Digest digest) {
        return digest.equals(DIGEST);
    }

    private static byte[] noise() {
        byte[] bytes = new byte[BYTES];
        new Random(0).nextBytes(bytes);
        return bytes;
    }
}
