package org.orrery.node.internal.attempt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Blame;
import org.orrery.api.adapter.Handle;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Node;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.node.internal.home.DiskGauge;
import org.orrery.node.internal.home.ItemFiles;
import org.orrery.protocol.model.Outcome;
import org.orrery.store.FileStore;
import org.orrery.store.NodeFolder;
import org.orrery.store.Trees;

/** An attempt's folder: laid out before its program starts, and read once that has ended. */
final class Workspace {
    /** How much of standard error travels with a failure. The rest is in the log. */
    private static final int TAIL_BYTES = 2_000;

    private static final int TAIL_LINES = 12;

    /** The statuses after SIGKILL and SIGTERM. */
    private static final Set<Integer> KILLED = Set.of(128 + 9, 128 + 15);

    private final Handle handle;
    private final FileStore store;
    private final String node;
    private final DiskGauge disk;

    Workspace(Handle handle, FileStore store, String node, DiskGauge disk) {
        this.node = node;
        this.disk = disk;
        this.handle = handle;
        this.store = store;
    }

    Handle handle() {
        return handle;
    }

    /** Returns the attempt's outcome if it cannot be done. */
    Optional<Outcome> layOut(ExecutorEffect.Start start) {
        Digest checkpoint = start.attempt().checkpoint();
        String part = "its folder";
        try {
            // From the top down, since a missing parent would cost an exception each time.
            Files.createDirectories(handle.folder());
            if (start.attempt().member().isInAnnex()) {
                NodeFolder.markAnnex(handle, Node.annexName(start.attempt().member().node()));
            }
            Files.createDirectories(handle.work());
            Files.createDirectories(handle.work().resolve("out"));
            Files.createDirectories(handle.work().resolve("in"));
            for (ExecutorEffect.Mount mount : start.mounts()) {
                part = mount.folder().isEmpty() ? "its files" : mount.folder();
                store.checkOut(
                        mount.files().digest(),
                        mount.files().only(),
                        handle.work().resolve(mount.folder()));
            }
            if (start.helping() != null) {
                part = start.helping().folder();
                ItemFiles.copy(
                        store,
                        start.helping().items(),
                        Files.createDirectories(handle.work().resolve(part)),
                        false);
            }
            part = "its checkpoint";
            Files.createDirectories(handle.checkpoint());
            if (checkpoint != null) {
                store.checkOut(checkpoint, null, handle.checkpoint());
                Events.resume(handle, start.attempt().rank() == 0);
            }
            return Optional.empty();
        } catch (IOException e) {
            String cause = "could not start: " + part + ": " + e.getMessage();
            return Optional.of(
                    e instanceof FileNotFoundException
                            ? Outcome.failed(Blame.TASK, cause)
                            : unlessDiskIsFull(Outcome.failed(Blame.NODE, cause)));
        }
    }

    /** Whether it has been tidied away, or was never laid out. */
    boolean isCleared() {
        return !Files.exists(handle.work());
    }

    /** The outcome of a program that was running when its node went down. */
    Outcome outcomeOfSurvivor(OptionalInt exitStatus) {
        if (NodeFolder.wasStopped(handle)) {
            return stopped();
        }
        return wasKilled(exitStatus) || isCleared()
                ? new Outcome(null, null, node + " went down while it ran", Blame.NODE, errorTail())
                : outcome(exitStatus);
    }

    /**
     * Whether a program ended as it does when its machine is shut down, or someone kills a node
     * with all that it started.
     */
    static boolean wasKilled(OptionalInt exitStatus) {
        return exitStatus.isEmpty() || KILLED.contains(exitStatus.getAsInt());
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
            return Outcome.success(store.ingest(handle.work().resolve("out"), handle.work()))
                    .raising(Events.read(handle));
        } catch (IOException e) {
            return failure(status, "its output cannot be kept: " + e.getMessage());
        }
    }

    /**
     * The outcome of a program that was told to stop. Whatever its status, its output may be
     * partial.
     */
    Outcome stopped() {
        return new Outcome(null, null, "stopped", Blame.NOBODY, errorTail());
    }

    /** The outcome of a program that could not be started. */
    Outcome unstarted(Exception cause) {
        // The files that an adapter needs, such as logs and a wrapper, are the node's own.
        return cause instanceof FileSystemException own
                ? unlessDiskIsFull(
                        Outcome.failed(
                                Blame.NODE,
                                "could not start on " + node + ": " + Trees.inWords(own)))
                : failure(null, "could not start: " + cause.getMessage());
    }

    /** A failure, which is the task's own unless the disk is full. */
    private Outcome failure(@Nullable Integer exitStatus, String cause) {
        return unlessDiskIsFull(new Outcome(null, exitStatus, cause, Blame.TASK, errorTail()));
    }

    private Outcome unlessDiskIsFull(Outcome failure) {
        return disk.fault()
                .map(
                        fault ->
                                failure.because(
                                        Blame.DISK,
                                        failure.failure() + " (" + node + ": " + fault + ")"))
                .orElse(failure);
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
