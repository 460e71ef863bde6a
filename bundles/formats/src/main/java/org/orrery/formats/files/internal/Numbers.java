package org.orrery.formats.files.internal;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import org.orrery.formats.files.BadInput;

/** Reads decimal numbers, such as {@code 12}, {@code 0.5} and {@code 4e6}, within their ranges. */
final class Numbers {
    /** The most slots, devices, retries or items: sums of such counts stay far from overflow. */
    static final int MAX_COUNT = 1_000_000;

    /** About 31 years, which still fits a {@code long} of nanoseconds. */
    private static final int MAX_SECONDS = 1_000_000_000;

    /** Parsing takes time quadratic in the number of digits. */
    private static final int MAX_CHARACTERS = 100;

    private Numbers() {}

    /** A guess at a duration, which may be 0. */
    static double seconds(Field field) throws BadInput {
        double seconds = real(field);
        if (seconds >= 0 && seconds <= MAX_SECONDS) {
            return seconds;
        }
        throw field.mustBe("a number of seconds from 0 to " + grouped(MAX_SECONDS));
    }

    /** A limit on a duration, for which 0 could mean either "at once" or "never". */
    static double limitSeconds(Field field) throws BadInput {
        double seconds = real(field);
        if (seconds > 0 && seconds <= MAX_SECONDS) {
            return seconds;
        }
        throw field.mustBe("a number of seconds above 0 and up to " + grouped(MAX_SECONDS));
    }

    static double chance(Field field) throws BadInput {
        double chance = real(field);
        if (chance >= 0 && chance < 1) {
            return chance;
        }
        throw field.mustBe("a chance from 0 to below 1, as in 0.05");
    }

    static double positive(Field field) throws BadInput {
        double number = real(field);
        if (number > 0 && Double.isFinite(number)) {
            return number;
        }
        throw field.mustBe("a finite number above 0");
    }

    static int count(Field field, int least) throws BadInput {
        return count(field, least, MAX_COUNT);
    }

    static int count(Field field, int least, int most) throws BadInput {
        long count = whole(field).orElse(Long.MIN_VALUE);
        if (count >= least && count <= most) {
            return (int) count;
        }
        throw field.mustBe("a whole number from " + least + " to " + grouped(most));
    }

    /** A mean number of threads, which need not be whole. */
    static double threads(Field field, int least) throws BadInput {
        double threads = real(field);
        if (threads >= least && threads <= MAX_COUNT) {
            return threads;
        }
        throw field.mustBe("a number of threads from " + least + " to " + grouped(MAX_COUNT));
    }

    /** How often something has happened. */
    static long tally(Field field) throws BadInput {
        return whole(field)
                .filter(times -> times >= 0)
                .orElseThrow(() -> field.mustBe("a whole number, 0 or more"));
    }

    static long bytes(Field field) throws BadInput {
        return whole(field)
                .filter(bytes -> bytes >= 0)
                .orElseThrow(
                        () ->
                                field.mustBe(
                                        "a whole number of bytes, 0 or more, as in 4000000 or 4e6"));
    }

    /** A number as messages show it. */
    static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** NaN, which lies in no range, if the field is not a number. */
    private static double real(Field field) {
        return decimal(field).map(BigDecimal::doubleValue).orElse(Double.NaN);
    }

    private static Optional<Long> whole(Field field) {
        try {
            return decimal(field).map(BigDecimal::longValueExact);
        } catch (ArithmeticException fractionalOrHuge) {
            return Optional.empty();
        }
    }

    private static Optional<BigDecimal> decimal(Field field) {
        if (!(field.value() instanceof Value.Scalar scalar)
                || scalar.text().length() > MAX_CHARACTERS) {
            return Optional.empty();
        }
        try {
            return Optional.of(new BigDecimal(scalar.text().strip()));
        } catch (NumberFormatException notANumber) {
            return Optional.empty();
        }
    }
}
