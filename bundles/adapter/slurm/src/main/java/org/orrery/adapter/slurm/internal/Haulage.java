package org.orrery.adapter.slurm.internal;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.orrery.api.adapter.Handle;

/**
 * Moves files between the node's disk and the shared one. A file goes only once its copy is whole,
 * so whatever is cut short can be done again.
 */
final class Haulage {
    private Haulage() {}

    /** Readers find all of the text or none, even after a power cut. */
    static void write(Path file, String text) throws IOException {
        Path draft = draftOf(file);
        Files.writeString(draft, text);
        sync(draft);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        sync(requireNonNull(file.getParent()));
    }

    /**
     * Puts a copy of a file in another's place at one stroke, or if there is none, deletes that.
     */
    static void replace(Path target, Path source) throws IOException {
        if (Files.isRegularFile(source, NOFOLLOW_LINKS)) {
            Path draft = Files.copy(source, draftOf(target), StandardCopyOption.REPLACE_EXISTING);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } else {
            Files.deleteIfExists(target);
        }
    }

    /**
     * Moves an entry of one folder into another, with all that it holds. A link that leads into the
     * first then leads into the second.
     */
    static void move(Path entry, Path from, Path to) throws IOException {
        Path target = to.resolve(from.relativize(entry));
        if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
            Files.createDirectories(target);
            for (Path inner : entries(unlocked(entry))) {
                move(inner, from, to);
            }
            Files.delete(entry);
        } else if (Files.isSymbolicLink(entry) && Files.readSymbolicLink(entry).startsWith(from)) {
            Files.deleteIfExists(target);
            Files.createSymbolicLink(
                    target, to.resolve(from.relativize(Files.readSymbolicLink(entry))));
            Files.delete(entry);
        } else {
            Files.move(entry, target, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    /** Has all the files in a folder outlast a power cut. */
    static void syncAll(Path folder) throws IOException {
        for (Path entry : entries(folder)) {
            if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
                syncAll(entry);
            } else if (Files.isRegularFile(entry, NOFOLLOW_LINKS)) {
                sync(entry);
            }
        }
        sync(folder);
    }

    static boolean holdsLink(Path entry) throws IOException {
        for (Path inner :
                Files.isDirectory(entry, NOFOLLOW_LINKS)
                        ? entries(unlocked(entry))
                        : List.<Path>of()) {
            if (holdsLink(inner)) {
                return true;
            }
        }
        return Files.isSymbolicLink(entry);
    }

    static void delete(Path entry) throws IOException {
        if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
            for (Path inner : entries(unlocked(entry))) {
                delete(inner);
            }
        }
        Files.deleteIfExists(entry);
    }

    /** None, if there is no such folder. */
    static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        } catch (NoSuchFileException gone) {
            return List.of();
        } catch (UncheckedIOException midway) {
            throw midway.getCause();
        }
    }

    /** Java names only the file where access is denied or a file is missing. */
    static String inWords(IOException failure) {
        return failure.getMessage()
                + (failure instanceof AccessDeniedException
                        ? ": permission denied"
                        : failure instanceof NoSuchFileException
                                ? ": no such file or folder"
                                : failure instanceof FileAlreadyExistsException
                                        ? ": a file is in the way"
                                        : "");
    }

    /** Programs leave folders that even their owner may not empty. */
    private static Path unlocked(Path folder) throws IOException {
        return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }

    private static void sync(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            channel.force(true);
        }
    }

    private static Path draftOf(Path file) {
        return file.resolveSibling(Handle.NOTE_PREFIX + file.getFileName() + ".part");
    }
}
