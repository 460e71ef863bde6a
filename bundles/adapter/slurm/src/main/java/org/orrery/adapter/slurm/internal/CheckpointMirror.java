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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.Handle;

/**
 * Repeats in an attempt's own folder what its program commits in the berth.
 *
 * <p>A shared file system tells of no changes, so a rename is known by its trace: it moves a file's
 * change time past its modification time, while a write sets both alike. A rename within a tick of
 * the last write leaves none, and goes unnoticed.
 */
final class CheckpointMirror {
    /** By this much a program may hear of a signal before its script does. */
    private static final long SIGNAL_LEAD_MILLIS = 100;

    private final Handle home;
    private final Handle away;
    private Map<String, Stamp> mirrored = Map.of();

    CheckpointMirror(Handle home, Handle away) {
        this.home = home;
        this.away = away;
    }

    /** Gives a berth the checkpoint to resume from, with that trace on each file. */
    static void send(Path from, Path to) throws IOException {
        try (Stream<Path> all = Files.walk(from)) {
            for (Path entry : all.skip(1).toList()) {
                Path copy = to.resolve(from.relativize(entry));
                if (Files.isDirectory(entry)) {
                    Files.createDirectories(copy);
                } else if (Files.isRegularFile(entry)) {
                    Files.setLastModifiedTime(
                            Files.copy(entry, copy, StandardCopyOption.REPLACE_EXISTING),
                            FileTime.fromMillis(0));
                }
            }
        }
    }

    /**
     * Brings over the committed files, if they are new and hold still.
     *
     * @param answeredAt when a program that has since ended in good order was told to. All that it
     *     has written from then on counts too
     */
    void update(Adapter.Listener host, @Nullable FileTime answeredAt) throws IOException {
        Map<String, Stamp> committed = committed(answeredAt);
        if (committed.equals(mirrored) || committed.isEmpty() || isTorn(committed.keySet())) {
            return;
        }
        Path drafts = home.note("checkpoint");
        Haulage.delete(drafts);
        Files.createDirectory(drafts);
        try {
            for (String name : committed.keySet()) {
                if (!Objects.equals(committed.get(name), mirrored.get(name))) {
                    Files.copy(away.checkpoint().resolve(name), drafts.resolve(name));
                }
            }
            if (committed.equals(committed(answeredAt))) {
                Haulage.replace(home.events(), away.events());
                host.commit(() -> install(drafts, committed.keySet()));
                mirrored = committed;
            }
        } catch (NoSuchFileException overtaken) {
            // The program has moved on, and the next look finds how.
        } finally {
            Haulage.delete(drafts);
        }
    }

    /** Whether a file of the checkpoint is still there, but may be half written. */
    private boolean isTorn(Set<String> committed) throws IOException {
        return Haulage.entries(home.checkpoint()).stream()
                .map(CheckpointMirror::nameOf)
                .anyMatch(
                        name ->
                                !committed.contains(name)
                                        && Files.exists(away.checkpoint().resolve(name)));
    }

    private void install(Path drafts, Set<String> all) throws IOException {
        for (Path old : Haulage.entries(home.checkpoint())) {
            if (!all.contains(nameOf(old))) {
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

    private Map<String, Stamp> committed(@Nullable FileTime answeredAt) throws IOException {
        Map<String, Stamp> committed = new HashMap<>();
        for (Path file : Haulage.entries(away.checkpoint())) {
            Stamp.of(file)
                    .filter(
                            stamp ->
                                    stamp.changed().compareTo(stamp.written()) > 0
                                            || (answeredAt != null
                                                    && stamp.written().toMillis()
                                                            >= answeredAt.toMillis()
                                                                    - SIGNAL_LEAD_MILLIS))
                    .ifPresent(stamp -> committed.put(nameOf(file), stamp));
        }
        return committed;
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }

    private record Stamp(Object inode, FileTime written, FileTime changed) {
        /** Empty for all but a plain file. */
        static Optional<Stamp> of(Path file) throws IOException {
            try {
                Map<String, Object> all =
                        Files.readAttributes(
                                file,
                                "unix:isRegularFile,ino,lastModifiedTime,ctime",
                                NOFOLLOW_LINKS);
                return Optional.of(
                                new Stamp(
                                        requireNonNull(all.get("ino")),
                                        (FileTime) requireNonNull(all.get("lastModifiedTime")),
                                        (FileTime) requireNonNull(all.get("ctime"))))
                        .filter(stamp -> Objects.equals(all.get("isRegularFile"), true));
            } catch (NoSuchFileException renamed) {
                return Optional.empty();
            }
        }
    }
}
