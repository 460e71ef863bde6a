package org.orrery.store.internal;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/**
 * Makes a tree's entries into real files and folders. A file gets its name only when whole, and
 * nothing is written through a symbolic link below the root.
 */
public final class TreeWriter {
    /** Where the files' bytes come from. */
    @FunctionalInterface
    public interface Contents {
        /** Fills the empty file {@code draft}, and returns only if its digest is right. */
        void fill(Entry.File file, Path draft) throws IOException;
    }

    // The user's umask narrows these, as it does for any other program.
    private static final FileAttribute<Set<PosixFilePermission>> PLAIN = mode("rw-rw-rw-");
    private static final FileAttribute<Set<PosixFilePermission>> RUNNABLE = mode("rwxrwxrwx");

    private final Path root;
    private final Contents contents;

    /** The folder that was last entered, which with those above it is known to be no link. */
    private String entered = "";

    /** Writes under {@code root}, which is created if need be. */
    public TreeWriter(Path root, Contents contents) throws IOException {
        this.root = root.toAbsolutePath();
        this.contents = contents;
        // Java 17's createDirectories refuses a link to a folder, which the root may be.
        if (!Files.isDirectory(this.root)) {
            Files.createDirectories(this.root);
        }
    }

    /** Writes one entry, in place of a file of the same name. */
    public void write(Entry entry) throws IOException {
        Streams.checkInterrupt();
        try {
            Path target = root.resolve(entry.path());
            if (entry instanceof Entry.File file) {
                writeFile(file, target);
            } else {
                enter(entry.path());
            }
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            throw cannotWrite(entry, Failures.cause(e), e);
        } catch (InvalidPathException e) {
            throw cannotWrite(entry, "Orrery needs a UTF-8 locale for this name", e);
        }
    }

    private void writeFile(Entry.File file, Path target) throws IOException {
        Path folder = enter(TreePaths.parent(file.path()));
        Path draft =
                Files.createTempFile(
                        folder, ".orrery-", ".part", file.runnable() ? RUNNABLE : PLAIN);
        try {
            contents.fill(file, draft);
            Files.move(draft, target, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private IOException cannotWrite(Entry entry, String cause, Exception failure) {
        return new IOException("cannot write " + root + "/" + entry.path() + ": " + cause, failure);
    }

    /** Makes a folder of the tree, and those above it, unless they are there. */
    private Path enter(String path) throws IOException {
        Path folder = root.resolve(path);
        if (!TreePaths.isWithin(entered, path)) {
            enter(TreePaths.parent(path));
            requireNoLink(folder);
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            entered = path;
        }
        return folder;
    }

    /** Refuses a symbolic link where a folder is to be, since it could lead anywhere. */
    public static void requireNoLink(Path folder) throws IOException {
        if (Files.isSymbolicLink(folder)) {
            throw new IOException("the symbolic link " + folder + " is in the way of a folder");
        }
    }

    private static FileAttribute<Set<PosixFilePermission>> mode(String letters) {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(letters));
    }
}
