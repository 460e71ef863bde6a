package org.orrery.adapter.process.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import org.orrery.api.adapter.Handle;

/**
 * The command through which a node starts every program, such as a sandbox.
 *
 * @param command words as {@code env -S} splits them
 */
record Wrapper(String command) {
    static final Wrapper NONE = new Wrapper("");

    /** How much of a wrapper's complaint goes into a message. The rest is in the log. */
    private static final int MAX_COMPLAINT_BYTES = 500;

    Wrapper {
        command = command.strip();
    }

    boolean isSet() {
        return !command.isEmpty();
    }

    /** What it is told of an attempt: the paths that the program cannot do without. */
    Map<String, String> variables(Handle handle) {
        return Map.of(
                "ORRERY_WORK", handle.work().toString(),
                "ORRERY_CHECKPOINT", handle.checkpoint().toString(),
                "ORRERY_EVENTS", handle.events().toString(),
                "ORRERY_JAVA_HOME", System.getProperty("java.home"));
    }

    /**
     * Says why it has ended without starting the program. An exception of this type is about one of
     * the node's own files, so the task is not blamed.
     */
    FileSystemException failure(Handle handle, Process supervisor) throws IOException {
        supervisor.onExit().join();
        String complaint;
        try (InputStream log = Files.newInputStream(handle.stderr())) {
            complaint = new String(log.readNBytes(MAX_COMPLAINT_BYTES), UTF_8).strip();
        } catch (NoSuchFileException silent) {
            complaint = "";
        }
        return new FileSystemException(
                null,
                null,
                "the wrapper \""
                        + command
                        + "\" did not start the program"
                        + (complaint.isEmpty()
                                ? ""
                                : complaint.lines().collect(joining("; ", ": ", ""))));
    }
}
