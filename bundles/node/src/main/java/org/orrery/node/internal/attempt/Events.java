package org.orrery.node.internal.attempt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.orrery.api.adapter.Handle;
import org.orrery.api.model.Names;
import org.orrery.protocol.mission.Mission;
import org.orrery.protocol.model.Outcome;

/** The file {@code ORRERY_EVENTS} of an attempt. */
final class Events {
    /**
     * What has been raised so far travels in each checkpoint under this name, or a preemption would
     * lose it.
     */
    private static final String IN_CHECKPOINT = ".orrery-events";

    private static final int MAX_BYTES = Outcome.MAX_EVENTS * (Mission.MAX_NAME_BYTES + 2);

    private Events() {}

    /** The names that have been written, one to a line. */
    static List<String> read(Handle attempt) throws IOException {
        if (!Files.isRegularFile(attempt.events())) {
            return List.of();
        }
        try (InputStream in = Files.newInputStream(attempt.events())) {
            return new String(in.readNBytes(MAX_BYTES), UTF_8)
                    .lines()
                    .map(String::strip)
                    .filter(Names::isValid)
                    .limit(Outcome.MAX_EVENTS)
                    .toList();
        }
    }

    static void addTo(Path checkpoint, Handle attempt) throws IOException {
        List<String> raised = read(attempt);
        if (!raised.isEmpty()) {
            Files.write(checkpoint.resolve(IN_CHECKPOINT), raised);
        }
    }

    /**
     * Takes the events out of the checkpoint that an attempt starts from. Of a gang, only one
     * member is to have them.
     */
    static void resume(Handle attempt, boolean isHeir) throws IOException {
        Path saved = attempt.checkpoint().resolve(IN_CHECKPOINT);
        if (isHeir && Files.exists(saved)) {
            Files.move(saved, attempt.events());
        }
        Files.deleteIfExists(saved);
    }
}
