package org.orrery.examples.anomaly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Any table is split, or refused as bad input. */
public final class TelemetryFuzzer {
    private TelemetryFuzzer() {}

    public static void fuzzerInitialize() throws IOException {
        Files.createDirectories(Path.of("out"));
        for (String row :
                List.of(
                        "%d,1.5",
                        "2024-02-01 00:%02d:00,7",
                        "\"1.2.2024 %d:30\";1,5",
                        "2024-02-01T00:00:%02dZ\t-2e3")) {
            Files.writeString(
                    Path.of("corpus", "seed" + row.length()),
                    IntStream.range(0, Tasks.MIN_READINGS)
                            .mapToObj(row::formatted)
                            .collect(Collectors.joining("\n", "time,value\n", "\n")));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Files.write(Path.of("input.csv"), input);
        PrintStream said = new PrintStream(new ByteArrayOutputStream(), true, UTF_8);
        assertThat(Main.run(List.of("split", "input.csv", "out"), said, said)).isIn(0, 2);
    }
}
