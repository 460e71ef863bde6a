package org.orrery.formats.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.JobArchive;

/** Any JSON is refused as a fact, a job's definition or an archive, or is one that can be used. */
public final class FactFuzzer {
    private FactFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        try {
            Fact fact = Json.read(new ByteArrayInputStream(input), Fact.class);
            assertThat(fact.key()).isNotEmpty();
            assertThat(fact.supersedes(fact)).isFalse();
            assertThat(Json.canonical(fact)).isNotEmpty();
        } catch (IOException noFact) {
            readAsDocument(input);
        }
    }

    private static void readAsDocument(byte[] input) {
        try {
            Object document =
                    new String(input, UTF_8).startsWith("{\"view\"")
                            ? Json.read(new ByteArrayInputStream(input), JobArchive.class)
                            : JobCodec.encode(JobCodec.decode(new ByteArrayInputStream(input)));
            assertThat(Json.bytes(document)).isNotEmpty();
        } catch (IOException refusal) {
            assertThat(refusal.getMessage()).isNotEmpty();
        }
    }
}
