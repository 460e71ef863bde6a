package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.orrery.formats.files.kinds.TraceFile;

/** Any load trace is refused by its name, or has only shares from 0 to 1. */
public final class TraceFuzzer {
    private TraceFuzzer() {}

    public static void fuzzerInitialize() throws IOException {
        Files.writeString(
                Path.of("corpus/seed"),
                "host,segment,period_seconds,values\nn1,0,300,12.5,14,100\n\"n 2\",1,10,0,3e1\n");
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        try {
            for (Series series :
                    TraceFile.read(Files.write(Path.of("input.csv"), input)).series()) {
                assertThat(series.periodSeconds()).isPositive().isFinite();
                assertThat(Arrays.stream(series.utilisation()))
                        .hasSizeGreaterThan(1)
                        .allMatch(share -> share >= 0 && share <= 1);
            }
        } catch (BadInput refusal) {
            assertThat(refusal.getMessage()).contains("input.csv");
        }
    }
}
