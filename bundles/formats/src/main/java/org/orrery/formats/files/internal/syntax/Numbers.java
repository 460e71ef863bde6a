package org.orrery.formats.files.internal.syntax;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Units;

/** Reads numbers, with their {@link Units} where they have any, within their ranges. */
public final class Numbers {
    /** The most slots, devices, retries or items: sums of such counts stay far from overflow. */
    static final int MAX_COUNT = 1_000_000;

    /** About 31 years, which still fits a {@code long} of nanoseconds. */
    private static final int MAX_SECONDS = 1_000_000_000;

    private Numbers() {}

    /** A guess at a duration, which may be 0. */
    public static double seconds(Field field) throws BadInput {
        double seconds = real(field, Units::seconds);
        if (seconds >= 0 && seconds <= MAX_SECONDS) {
            return seconds;
        }
        throw field.mustBe(
                "a number of seconds from 0 to " + grouped(MAX_SECONDS) + ", as in 90, 90s or 2m");
    }

    /** A limit on a duration, for which 0 could mean either "at once" or "never". */
    public static double limitSeconds(Field field) throws BadInput {
        double seconds = real(field, Units::seconds);
        if (seconds > 0 && seconds <= MAX_SECONDS) {
            return seconds;
        }
        throw field.mustBe(
                "a number of seconds above 0 and up to "
                        + grouped(MAX_SECONDS)
                        + ", as in 90, 90s or 2m");
    }

    public static double chance(Field field) throws BadInput {
        double chance = real(field, Units::plain);
        if (chance >= 0 && chance < 1) {
            return chance;
        }
        throw field.mustBe("a chance from 0 to below 1, as in 0.05");
    }

    /** A routing metric, in which lower is better. */
    public static double cost(Field field) throws BadInput {
        double cost = real(field, Units::plain);
        if (cost >= 0 && Double.isFinite(cost)) {
            return cost;
        }
        throw field.mustBe("a number, 0 or more");
    }

    public static double positive(Field field) throws BadInput {
        double number = real(field, Units::plain);
        if (number > 0 && Double.isFinite(number)) {
            return number;
        }
        throw field.mustBe("a finite number above 0");
    }

    public static int count(Field field, int least) throws BadInput {
        return count(field, least, MAX_COUNT);
    }

    public static int count(Field field, int least, int most) throws BadInput {
        long count = whole(field, Units::plain).orElse(Long.MIN_VALUE);
        if (count >= least && count <= most) {
            return (int) count;
        }
        throw field.mustBe("a whole number from " + least + " to " + grouped(most));
    }

    /** A mean number of threads, which need not be whole. */
    public static double threads(Field field, int least) throws BadInput {
        double threads = real(field, Units::plain);
        if (threads >= least && threads <= MAX_COUNT) {
            return threads;
        }
        throw field.mustBe("a number of threads from " + least + " to " + grouped(MAX_COUNT));
    }

    /** How often something has happened. */
    public static long tally(Field field) throws BadInput {
        return whole(field, Units::plain)
                .filter(times -> times >= 0)
                .orElseThrow(() -> field.mustBe("a whole number, 0 or more"));
    }

    public static double bytesPerSecond(Field field) throws BadInput {
        double rate = real(field, Units::bytesPerSecond);
        if (rate > 0 && Double.isFinite(rate)) {
            return rate;
        }
        throw field.mustBe("a finite number above 0, as in 1250000, 1.25MB/s or 10Mbit/s");
    }

    public static long bytes(Field field) throws BadInput {
        return whole(field, Units::bytes)
                .filter(bytes -> bytes >= 0)
                .orElseThrow(
                        () ->
                                field.mustBe(
                                        "a whole number of bytes, 0 or more, as in 4000000, 4MB or 4MiB"));
    }

    /** A number as messages show it. */
    public static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** NaN, which lies in no range, if the field is not a number. */
    private static double real(Field field, Notation notation) {
        return decimal(field, notation).map(BigDecimal::doubleValue).orElse(Double.NaN);
    }

    private static Optional<Long> whole(Field field, Notation notation) {
        try {
            return decimal(field, notation).map(BigDecimal::longValueExact);
        } catch (ArithmeticException fractionalOrHuge) {
            return Optional.empty();
        }
    }

    private static Optional<BigDecimal> decimal(Field field, Notation notation) {
        return field.value() instanceof Value.Scalar scalar
                ? notation.read(scalar.text())
                : Optional.empty();
    }

    private interface Notation {
        Optional<BigDecimal> read(String text);
    }
}
