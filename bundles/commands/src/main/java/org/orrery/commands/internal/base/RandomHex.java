package org.orrery.commands.internal.base;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Ids and secrets that nobody can guess. */
public final class RandomHex {
    private RandomHex() {}

    /** Two digits for each byte. */
    public static String of(int bytes) {
        byte[] random = new byte[bytes];
        new SecureRandom().nextBytes(random);
        return HexFormat.of().formatHex(random);
    }
}
