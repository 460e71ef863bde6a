package org.orrery.protocol.mission;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.regex.Pattern;
import org.orrery.api.model.Digest;

/**
 * Names an item, a run or an event for ever. Each series has one author, such as one boot of a node
 * or one term of a mapper, so nobody has to agree on the next number.
 */
public record Serial(String series, long number) implements Comparable<Serial> {
    private static final int SERIES_LENGTH = 8;
    private static final Pattern SERIES = Pattern.compile("[0-9a-z]+");
    private static final Comparator<Serial> ORDER =
            Comparator.comparing(Serial::series).thenComparingLong(Serial::number);

    public Serial {
        if (!SERIES.matcher(series).matches() || number < 1) {
            throw new IllegalArgumentException("'" + series + "-" + number + "' is not a serial");
        }
    }

    /** The first of the series that these words pick. One of them must be unique to its author. */
    public static Serial firstOf(String... words) {
        String digits =
                new BigInteger(Digest.of(String.join("/", words).getBytes(UTF_8)).hex(), 16)
                        .toString(Character.MAX_RADIX);
        return new Serial(digits.substring(digits.length() - SERIES_LENGTH), 1);
    }

    /** Reads what {@link #toString} writes. */
    public static Serial parse(String text) {
        int dash = text.indexOf('-');
        return new Serial(
                text.substring(0, Math.max(0, dash)), Long.parseLong(text.substring(dash + 1)));
    }

    /** The one so many places later in its series. */
    public Serial plus(long places) {
        return new Serial(series, number + places);
    }

    @Override
    public int compareTo(Serial other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return series + "-" + number;
    }
}
