package org.orrery.node.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Handle;
import org.orrery.api.model.Outcome;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.store.FileStore;

/** An attempt's folder: laid out before its program starts, and read once that has ended. */
final class Workspace {
    /** How much of standard error travels with a failure. The rest is in the log. */
    private static final int TAIL_BYTES = 2_000;

    private static final int TAIL_LINES = 12;

    private final Handle handle;
    private final FileStore store;

    Workspace(Handle handle, FileStore store) {
        this.handle = handle;
        this.store = store;
    }

    Handle handle() {
        return handle;
    }

    void layOut(List<ExecutorEffect.Mount> mounts) throws IOException {
        Files.createDirectories(handle.work().resolve("out"));
        Files.createDirectories(handle.work().resolve("in"));
        for (ExecutorEffect.Mount mount : mounts) {
            try {
                store.checkOut(
                        mount.files().tree(),
                        mount.files().only(),
                        handle.work().resolve(mount.folder()));
            } catch (IOException e) {
                throw new IOException(
                        (mount.folder().isEmpty() ? "its files" : mount.folder())
                                + ": "
                                + e.getMessage(),
                        e);
            }
        }
    }

    /** The outcome of a program that ended by itself. */
    Outcome outcome(OptionalInt exitStatus) {
        if (exitStatus.isEmpty()) {
            return failure(null, "ended without an exit status");
        }
        int status = exitStatus.getAsInt();
        if (status != 0) {
            return failure(status, "exit status " + status);
        }
        try {
            return Outcome.success(store.ingest(handle.work().resolve("out"), handle.work()));
        } catch (IOException e) {
            return failure(status, "its output cannot be kept: " + e.getMessage());
        }
    }

    /**
     * The outcome of a program that was told to stop. Whatever its status, its output may be
     * partial.
     */
    Outcome stopped() {
        return failure(null, "stopped");
    }

    private Outcome failure(@Nullable Integer exitStatus, String cause) {
        return new Outcome(null, exitStatus, cause, errorTail());
    }

    private String errorTail() {
        try (FileChannel log = FileChannel.open(handle.stderr())) {
            log.position(Math.max(0, log.size() - TAIL_BYTES));
            List<String> lines =
                    new String(Channels.newInputStream(log).readNBytes(TAIL_BYTES), UTF_8)
                            .lines()
                            .toList();
            return String.join(
                    "\n", lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size()));
        } catch (IOException noLog) {
            return "";
        }
    }
}
