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

/** Makes a tree's entries into real files and folders. A file gets its name only when whole. */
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

    /** Writes under {@code root}, which is created if need be. */
    public TreeWriter(Path root, Contents contents) throws IOException {
        this.root = root.toAbsolutePath();
        this.contents = contents;
        ensureFolder(this.root);
    }

    /** Writes one entry, in place of a file of the same name. */
    public void write(Entry entry) throws IOException {
        Streams.checkInterrupt();
        try {
            Path target = root.resolve(entry.path());
            if (entry instanceof Entry.File file) {
                writeFile(file, target);
            } else {
                ensureFolder(target);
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
        Path folder = root.resolve(TreePaths.parent(file.path()));
        ensureFolder(folder);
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

    private static void ensureFolder(Path folder) throws IOException {
        // Java 17's createDirectories refuses a link to a folder, which is a fine place for
        // results.
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    private static FileAttribute<Set<PosixFilePermission>> mode(String letters) {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(letters));
    }
}
