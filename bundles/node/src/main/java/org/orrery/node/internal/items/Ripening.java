package org.orrery.node.internal.items;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.orrery.node.internal.machine.Writers;

/**
 * Tells the finished files of a watched folder from those that may be half written. A file is
 * finished once no process has it open for writing, and it has either been renamed into the folder
 * or stayed as it is for the buffer's quiet time. One thread uses it at a time, apart from {@link
 * #heard}.
 */
final class Ripening {
    /** Long enough for the kernel's word that a new file is being written in place. */
    private static final long NOTICE_NANOS = Duration.ofMillis(100).toNanos();

    /**
     * The names under which programs write what they are about to rename. A sensor's {@code
     * temp-1.csv} is none.
     */
    private static final Pattern DRAFT =
            Pattern.compile(
                    "(tmp)?\\..*|.*(\\.(tmp|temp|part|partial|new)|~)|.*\\.tmp\\..*",
                    Pattern.DOTALL);

    private final Path folder;
    private final long quietNanos;
    private final Set<String> movedIn = ConcurrentHashMap.newKeySet();
    private final Deque<Sighting> ripe = new ArrayDeque<>();
    private Map<Path, Sighting> sightings = Map.of();
    private @Nullable String trouble;

    Ripening(Path folder, Duration quiet) {
        this.folder = folder;
        this.quietNanos = quiet.toNanos();
    }

    void heard(WatchEvent<?> event) {
        if (event.kind().equals(StandardWatchEventKinds.OVERFLOW)) {
            movedIn.clear();
        } else if (event.kind().equals(StandardWatchEventKinds.ENTRY_CREATE)) {
            movedIn.add(String.valueOf(event.context()));
        } else {
            movedIn.remove(String.valueOf(event.context()));
        }
    }

    /** What is wrong with a file that cannot be taken, if there is one. */
    Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }

    /**
     * Up to so many finished files, oldest first. A long backlog is listed once, and not for each
     * few.
     */
    List<Path> pick(int most, long nowNanos) throws IOException {
        if (ripe.isEmpty()) {
            survey(nowNanos);
        }
        Set<String> open = ripe.isEmpty() ? Set.of() : Writers.in(folder);
        List<Path> picked = new ArrayList<>();
        while (picked.size() < most && !ripe.isEmpty()) {
            Sighting next = ripe.removeFirst();
            sightings.remove(next.file());
            if (open.contains(next.name())) {
                movedIn.remove(next.name());
            } else if (look(next.file(), nowNanos).filter(next::isSameAs).isPresent()) {
                picked.add(next.file());
            }
        }
        return picked;
    }

    private void survey(long nowNanos) throws IOException {
        Map<Path, Sighting> seen = new HashMap<>();
        trouble = null;
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(
                        folder,
                        file -> !DRAFT.matcher(String.valueOf(file.getFileName())).matches())) {
            for (Path file : files) {
                Sighting before = sightings.get(file);
                look(file, nowNanos)
                        .ifPresent(
                                now ->
                                        seen.put(
                                                file,
                                                before != null && before.isSameAs(now)
                                                        ? before
                                                        : now));
            }
        } catch (DirectoryIteratorException e) {
            throw requireNonNull(e.getCause());
        }
        sightings = seen;
        seen.values().stream()
                .filter(
                        each ->
                                nowNanos - each.sinceNanos()
                                        >= (each.bytes() > 0 && movedIn.contains(each.name())
                                                ? Math.min(NOTICE_NANOS, quietNanos)
                                                : quietNanos))
                .sorted(Comparator.comparing(Sighting::written).thenComparing(Sighting::file))
                .forEach(ripe::add);
    }

    /** Empty for what is gone, or is no plain file. */
    private Optional<Sighting> look(Path file, long nowNanos) throws IOException {
        try {
            BasicFileAttributes attributes =
                    Files.readAttributes(
                            file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (attributes.isDirectory()) {
                return Optional.empty();
            }
            String fault =
                    !attributes.isRegularFile()
                            ? "it is a link or a device, and not a file"
                            : file.toString().contains("\uFFFD")
                                    ? "its name is not valid UTF-8"
                                    : !Files.isReadable(file) && Files.exists(file)
                                            ? "permission denied"
                                            : null;
            if (fault != null) {
                trouble = file + " is left where it is: " + fault;
                return Optional.empty();
            }
            return Optional.of(
                    new Sighting(file, attributes.size(), attributes.lastModifiedTime(), nowNanos));
        } catch (NoSuchFileException taken) {
            return Optional.empty();
        }
    }

    /** A file, as it has been since a moment by this node's own clock. */
    private record Sighting(Path file, long bytes, FileTime written, long sinceNanos) {
        String name() {
            return String.valueOf(file.getFileName());
        }

        boolean isSameAs(Sighting other) {
            return bytes == other.bytes && written.equals(other.written);
        }
    }
}
