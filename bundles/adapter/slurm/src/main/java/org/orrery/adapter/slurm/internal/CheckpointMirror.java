package org.orrery.adapter.slurm.internal;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.Handle;

/**
 * Repeats in an attempt's own folder what its program commits in the berth.
 *
 * <p>A shared file system tells of no changes, so a rename is known by its traces. It puts another
 * inode under the name. And unless it comes within a tick of the last write, it moves the file's
 * change time past its modification time, which a write sets alike. A file that has neither trace
 * may be half written or may be a commit, so nothing is mirrored while there is one.
 */
final class CheckpointMirror {
    /** By this much a program may hear of a signal before its script does. */
    private static final long SIGNAL_LEAD_MILLIS = 100;

    private final Handle home;
    private final Handle away;
    private Map<String, Stamp> seen = Map.of();
    private Set<Stamp> committed = Set.of();
    private Map<String, Stamp> mirrored = Map.of();

    CheckpointMirror(Handle home, Handle away) {
        this.home = home;
        this.away = away;
    }

    /** Gives a berth the checkpoint to resume from, with a trace on each file. */
    static void send(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        for (Path entry : Haulage.entries(from)) {
            Path copy = to.resolve(nameOf(entry));
            if (Files.isDirectory(entry)) {
                send(entry, copy);
            } else if (Files.isRegularFile(entry)) {
                Files.setLastModifiedTime(
                        Files.copy(entry, copy, StandardCopyOption.REPLACE_EXISTING),
                        FileTime.fromMillis(0));
            }
        }
    }

    /**
     * Brings over the checkpoint, if it is new and holds still.
     *
     * @param answeredAt when a program that has since ended in good order was told to. All that it
     *     has written from then on counts too
     */
    void update(Adapter.Listener host, @Nullable FileTime answeredAt) throws IOException {
        Map<String, Stamp> files = list();
        committed =
                files.entrySet().stream()
                        .filter(
                                file ->
                                        isCommitted(
                                                file.getValue(),
                                                seen.get(file.getKey()),
                                                answeredAt))
                        .map(Map.Entry::getValue)
                        .collect(Collectors.toSet());
        seen = files;
        if (files.isEmpty() || files.equals(mirrored) || !committed.containsAll(files.values())) {
            return;
        }
        Path drafts = home.note("checkpoint");
        Haulage.delete(drafts);
        Files.createDirectory(drafts);
        try {
            for (Map.Entry<String, Stamp> file : files.entrySet()) {
                if (!file.getValue().equals(mirrored.get(file.getKey()))) {
                    Files.copy(
                            away.checkpoint().resolve(file.getKey()),
                            drafts.resolve(file.getKey()));
                }
            }
            if (files.equals(list())) {
                Haulage.replace(home.events(), away.events());
                host.commit(() -> install(drafts, files.keySet()));
                mirrored = files;
            }
        } catch (NoSuchFileException overtaken) {
            // The program has moved on, and the next look finds how.
        } finally {
            Haulage.delete(drafts);
        }
    }

    private boolean isCommitted(Stamp now, @Nullable Stamp before, @Nullable FileTime answeredAt) {
        return committed.contains(now)
                || now.changed().compareTo(now.written()) > 0
                || (before != null && !before.inode().equals(now.inode()))
                || (answeredAt != null
                        && now.written().toMillis() >= answeredAt.toMillis() - SIGNAL_LEAD_MILLIS);
    }

    private void install(Path drafts, Set<String> all) throws IOException {
        for (Path old : Haulage.entries(home.checkpoint())) {
            if (!all.contains(nameOf(old)) && !Handle.isDraft(nameOf(old))) {
                Haulage.delete(old);
            }
        }
        for (Path draft : Haulage.entries(drafts)) {
            Files.move(
                    draft,
                    home.checkpoint().resolve(nameOf(draft)),
                    StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** The plain files that are no drafts. */
    private Map<String, Stamp> list() throws IOException {
        Map<String, Stamp> files = new HashMap<>();
        for (Path file : Haulage.entries(away.checkpoint())) {
            if (!Handle.isDraft(nameOf(file))) {
                Stamp.of(file).ifPresent(stamp -> files.put(nameOf(file), stamp));
            }
        }
        return files;
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }

    private record Stamp(Object inode, Object bytes, FileTime written, FileTime changed) {
        /** Empty for all but a plain file. */
        static Optional<Stamp> of(Path file) throws IOException {
            try {
                Map<String, Object> all =
                        Files.readAttributes(
                                file,
                                "unix:isRegularFile,ino,size,lastModifiedTime,ctime",
                                NOFOLLOW_LINKS);
                return Optional.of(
                                new Stamp(
                                        requireNonNull(all.get("ino")),
                                        requireNonNull(all.get("size")),
                                        (FileTime) requireNonNull(all.get("lastModifiedTime")),
                                        (FileTime) requireNonNull(all.get("ctime"))))
                        .filter(stamp -> Objects.equals(all.get("isRegularFile"), true));
            } catch (NoSuchFileException renamed) {
                return Optional.empty();
            }
        }
    }
}
