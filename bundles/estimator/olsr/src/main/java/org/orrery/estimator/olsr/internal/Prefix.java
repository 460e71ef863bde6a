package org.orrery.estimator.olsr.internal;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An IP network, or one address.
 *
 * @param bits the first {@code length} bits of its addresses
 * @param width 32 for IPv4, and 128 for IPv6
 */
record Prefix(BigInteger bits, int length, int width) {
    private static final Pattern FORM =
            Pattern.compile(
                    "(?:(?<v4>\\d+(?:\\.\\d+){3})|(?<v6>[\\p{XDigit}.:]+))(?:/(?<length>\\d{1,3}))?");

    /** Reads {@code 10.0.0.0/8} or {@code fd00::1}; nothing for any other kind of name. */
    static Optional<Prefix> parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            return Optional.empty();
        }
        // What stands in brackets is never looked up as a host's name, and ::ffff: marks IPv4.
        String literal = form.group("v4") != null ? "::ffff:" + form.group("v4") : form.group("v6");
        byte[] bytes;
        try {
            bytes = InetAddress.getByName("[" + literal + "]").getAddress();
        } catch (UnknownHostException notAnAddress) {
            return Optional.empty();
        }
        int width = bytes.length * Byte.SIZE;
        int length = form.group("length") == null ? width : Integer.parseInt(form.group("length"));
        return length > width
                ? Optional.empty()
                : Optional.of(
                        new Prefix(
                                new BigInteger(1, bytes).shiftRight(width - length),
                                length,
                                width));
    }

    boolean holds(Prefix other) {
        return width == other.width
                && length <= other.length
                && other.bits.shiftRight(other.length - length).equals(bits);
    }
}
