package org.orrery.transport.chunks.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.orrery.api.model.Digest;

/** Any letter is dropped, or can be passed on. */
public final class NoteFuzzer {
    private NoteFuzzer() {}

    public static void fuzzerInitialize() throws IOException {
        Note request = new Note("n1", "n2", 7, new Note.Request(Digest.NONE, 0));
        Files.write(Path.of("corpus/request"), request.text());
        Files.write(Path.of("corpus/chunk"), request.answer(new Note.Chunk(3, new byte[3])).text());
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Optional<Note> note;
        try {
            note = Note.of(input);
        } catch (IOException | IllegalArgumentException dropped) {
            return;
        }
        if (note.isPresent()) {
            assertThat(Note.of(note.get().text()).orElseThrow().text())
                    .isEqualTo(note.get().text());
        }
    }
}
