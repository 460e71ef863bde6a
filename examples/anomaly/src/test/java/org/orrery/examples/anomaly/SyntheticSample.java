package org.orrery.examples.anomaly;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Generates {@code data/synthetic-sample.csv}: a noisy daily cycle with three planted faults. */
public final class SyntheticSample {
    private static final int ROWS_PER_DAY = 96;
    private static final int ROWS = 30 * ROWS_PER_DAY;
    private static final LocalDateTime START = LocalDateTime.of(2025, 1, 1, 0, 0);
    private static final DateTimeFormatter TIMES =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private record Fault(int firstRow, int lastRow) {
        boolean holds(int row) {
            return firstRow <= row && row <= lastRow;
        }
    }

    private static final Fault SPIKE = new Fault(670, 670);
    private static final Fault STUCK_SENSOR = new Fault(1450, 1530);
    private static final Fault NOISE_BURST = new Fault(2340, 2400);

    private SyntheticSample() {}

    /** Writes the sample and its labels into the folder that the one argument names. */
    public static void main(String[] args) throws IOException {
        Files.writeString(Path.of(args[0], "synthetic-sample.csv"), telemetry());
        Files.writeString(Path.of(args[0], "synthetic-windows.csv"), windows());
    }

    static String telemetry() {
        Random random = new Random(1);
        StringBuilder csv = new StringBuilder("timestamp,value\n");
        double value = 0;
        for (int row = 0; row < ROWS; row++) {
            double angle = 2 * Math.PI * row / ROWS_PER_DAY;
            double cycle = 50 - 12 * StrictMath.cos(angle) + 4 * StrictMath.sin(2 * angle);
            double noise = random.nextGaussian() * (NOISE_BURST.holds(row) ? 4 : 1);
            if (!STUCK_SENSOR.holds(row)) {
                value = cycle + noise + (SPIKE.holds(row) ? 18 : 0);
            }
            csv.append(String.format(Locale.ROOT, "%s,%.2f\n", time(row), value));
        }
        return csv.toString();
    }

    static String windows() {
        return Stream.of(SPIKE, STUCK_SENSOR, NOISE_BURST)
                .map(
                        fault ->
                                "synthetic-sample.csv,"
                                        + time(fault.firstRow())
                                        + ","
                                        + time(fault.lastRow())
                                        + "\n")
                .collect(Collectors.joining("", "file,start,end\n", ""));
    }

    private static String time(int row) {
        return TIMES.format(START.plusMinutes(15L * row));
    }
}
