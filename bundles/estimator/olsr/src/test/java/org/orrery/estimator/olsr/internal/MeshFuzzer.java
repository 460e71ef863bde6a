package org.orrery.estimator.olsr.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Whatever olsrd2 or iw prints is read, or refused in words. */
public final class MeshFuzzer {
    private MeshFuzzer() {}

    public static void fuzzerInitialize() throws IOException {
        Files.writeString(Path.of("corpus/graph"), Samples.OLSRD2);
        Files.writeString(Path.of("corpus/survey"), Samples.survey(1000, 250));
    }

    public static void fuzzerTestOneInput(byte[] input) {
        try {
            if (input.length > 0 && input[0] == '{') {
                assertThat(NetJson.read(input)).isNotEmpty();
            } else {
                SurveyDump.read(input);
            }
        } catch (IOException refusal) {
            assertThat(refusal.getMessage()).isNotEmpty();
        }
    }
}
