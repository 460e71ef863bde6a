package org.orrery.adapter.process.internal;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Signals processes, but not those that have since been given their pids. */
final class Signals {
    private Signals() {}

    static void terminate(Sighting process) throws IOException {
        handle(process).ifPresent(ProcessHandle::destroy);
    }

    static void kill(Sighting process) throws IOException {
        handle(process).ifPresent(ProcessHandle::destroyForcibly);
    }

    /** Continues stopped processes. Java cannot send SIGCONT, so a shell does. */
    static void resume(List<Sighting> stopped) throws IOException {
        if (stopped.isEmpty()) {
            return;
        }
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", "kill -CONT \"$@\"", "sh"));
        stopped.forEach(process -> command.add(Long.toString(process.pid())));
        new ProcessBuilder(command)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
    }

    private static Optional<ProcessHandle> handle(Sighting process) throws IOException {
        // A handle sticks to the process that had the pid when it was made, so check afterwards.
        Optional<ProcessHandle> handle = ProcessHandle.of(process.pid());
        return process.id().isAlive() ? handle : Optional.empty();
    }
}
