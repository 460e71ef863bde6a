package org.orrery.formats.files;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Durations, sizes and rates as people write them. Each is a plain number, or has a unit. */
public final class Units {
    /** Parsing takes time quadratic in the number of digits. */
    private static final int MAX_CHARACTERS = 100;

    private static final String NUMBER = "((?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d{1,3})?)\\h*";
    private static final Pattern TIME = Pattern.compile("\\G\\h*" + NUMBER + "([a-z]+)");

    /** {@code 4M} and {@code 4Mb} are left out: other tools disagree on what they mean. */
    private static final Pattern SIZE = Pattern.compile(NUMBER + "(?:([kKMGT]i?)?B|([kmgt]i?)b)");

    private static final Pattern BIT_RATE = Pattern.compile(NUMBER + "([kKMGT])?(?:bit/s|bps)");
    private static final String PREFIXES = "kmgt";

    private Units() {}

    /** The number that a text is, such as {@code 12}, {@code 0.5} or {@code 4e6}. */
    public static Optional<BigDecimal> plain(String text) {
        try {
            return text.length() > MAX_CHARACTERS
                    ? Optional.empty()
                    : Optional.of(new BigDecimal(text.strip()));
        } catch (NumberFormatException notANumber) {
            return Optional.empty();
        }
    }

    /** The seconds in {@code 90}, {@code 90s}, {@code 1.5m} or {@code 1m30s}. */
    public static Optional<BigDecimal> seconds(String text) {
        return plain(text).or(() -> sumOfTimes(text.strip()));
    }

    /**
     * The bytes in {@code 4000000}, {@code 4MB} or {@code 3.8MiB}. A unit may leave a part of a
     * byte, which is rounded.
     */
    public static Optional<BigDecimal> bytes(String text) {
        return plain(text)
                .or(() -> size(text).map(exact -> exact.setScale(0, RoundingMode.HALF_UP)));
    }

    /**
     * The bytes a second in {@code 1250000}, {@code 1.25MB}, {@code 1.25MB/s} or {@code 10Mbit/s}.
     * There a small {@code b} could be either.
     */
    public static Optional<BigDecimal> bytesPerSecond(String text) {
        return plain(text)
                .or(() -> bitRate(text))
                .or(
                        () ->
                                size(text.strip().replaceFirst("/s$", ""))
                                        .filter(any -> text.contains("B")));
    }

    /** The same, only of a rate in bits: {@code 10Mbit/s} or {@code 10 Mbps}. */
    public static Optional<BigDecimal> bitRate(String text) {
        return match(BIT_RATE, text)
                .map(
                        rate ->
                                scaled(rate.group(1), rate.group(2))
                                        .divide(BigDecimal.valueOf(Byte.SIZE)));
    }

    private static Optional<BigDecimal> size(String text) {
        return match(SIZE, text)
                .map(
                        size ->
                                scaled(
                                        size.group(1),
                                        size.group(2) != null ? size.group(2) : size.group(3)));
    }

    private static Optional<Matcher> match(Pattern pattern, String text) {
        return Optional.of(pattern.matcher(text.strip()))
                .filter(found -> text.length() <= MAX_CHARACTERS && found.matches());
    }

    private static BigDecimal scaled(String number, @Nullable String prefix) {
        if (prefix == null) {
            return new BigDecimal(number);
        }
        int power = 1 + PREFIXES.indexOf(Character.toLowerCase(prefix.charAt(0)));
        return new BigDecimal(number)
                .multiply(BigDecimal.valueOf(prefix.endsWith("i") ? 1024 : 1000).pow(power));
    }

    private static Optional<BigDecimal> sumOfTimes(String text) {
        Matcher part = TIME.matcher(text);
        BigDecimal millis = BigDecimal.ZERO;
        while (text.length() <= MAX_CHARACTERS && part.find() && millisIn(part.group(2)) > 0) {
            millis =
                    millis.add(
                            new BigDecimal(part.group(1))
                                    .multiply(BigDecimal.valueOf(millisIn(part.group(2)))));
            if (part.end() == text.length()) {
                return Optional.of(millis.movePointLeft(3));
            }
        }
        return Optional.empty();
    }

    /** 0 for a word that is no unit. */
    private static long millisIn(String unit) {
        return switch (unit) {
            case "ms" -> 1;
            case "s", "sec", "secs", "second", "seconds" -> 1_000;
            case "m", "min", "mins", "minute", "minutes" -> 60_000;
            case "h", "hour", "hours" -> 3_600_000;
            case "d", "day", "days" -> 86_400_000;
            default -> 0;
        };
    }
}
