package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.formats.files.kinds.UserFile;
import org.orrery.formats.wire.JobCodec;

/** Any file is read, or refused by its name. A job that is read can be sent as it is. */
public final class FileFuzzer {
    private FileFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Path file =
                Files.write(
                        Path.of(input.length > 0 && input[0] == '{' ? "input.json" : "input.yaml"),
                        input);
        try {
            if (UserFile.read(file, Map.of()) instanceof JobFile read) {
                assertThat(JobCodec.decode(new ByteArrayInputStream(JobCodec.encode(read.job()))))
                        .isEqualTo(read.job());
            }
        } catch (BadInput refusal) {
            assertThat(refusal.getMessage()).containsPattern("^.+:\\d+:\\d+: |input\\.");
        }
    }
}
