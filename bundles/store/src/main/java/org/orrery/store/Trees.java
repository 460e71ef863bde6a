package org.orrery.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.orrery.api.model.Digest;
import org.orrery.store.internal.Entry;
import org.orrery.store.internal.Failures;
import org.orrery.store.internal.ManifestReader;
import org.orrery.store.internal.Streams;
import org.orrery.store.internal.Transfer;
import org.orrery.store.internal.TreeLimits;
import org.orrery.store.internal.TreeWriter;

/** What is done with trees outside a store. */
public final class Trees {
    private static final Set<PosixFilePermission> OWNER_ALL =
            PosixFilePermissions.fromString("rwx------");

    private Trees() {}

    /**
     * Writes a tree into a folder, which is created if need be. Each file appears only when it is
     * whole and checked, and replaces one of the same name. Nothing else is deleted. A symbolic
     * link in the place of that folder, or of one of the tree's, is refused.
     */
    public static void download(Digest tree, BlobSource source, Path into) throws IOException {
        try {
            TreeWriter.requireNoLink(into);
            TreeWriter writer =
                    new TreeWriter(
                            into,
                            (file, draft) -> complete(draft, file.blob(), file.bytes(), source));
            try (ManifestReader manifest = downloadManifest(tree, source)) {
                for (Entry entry = manifest.next(); entry != null; entry = manifest.next()) {
                    writer.write(entry);
                }
            }
        } catch (IOException e) {
            throw Failures.inWords(e);
        }
    }

    /** Makes a folder's list of names outlast a power cut. */
    public static void sync(Path folder) throws IOException {
        Streams.sync(folder);
    }

    /** What went wrong with a file, which the JDK's exceptions often tell only by their type. */
    public static String inWords(IOException failure) {
        return String.valueOf(Failures.inWords(failure).getMessage());
    }

    /** Deletes a folder, if it exists, whatever permissions a task gave it. Follows no links. */
    public static void deleteRecursively(Path folder) throws IOException {
        try {
            delete(folder);
        } catch (IOException e) {
            throw Failures.inWords(e);
        }
    }

    private static void complete(Path file, Digest blob, long maxBytes, BlobSource source)
            throws IOException {
        Transfer.complete(file, blob, maxBytes, (offset, sink) -> source.copy(blob, offset, sink));
    }

    private static ManifestReader downloadManifest(Digest tree, BlobSource source)
            throws IOException {
        Path file = Files.createTempFile("orrery-", ".manifest");
        try {
            complete(file, tree, TreeLimits.MAX_MANIFEST_BYTES, source);
            return new ManifestReader(Files.newInputStream(file));
        } finally {
            // An open file stays readable.
            Files.deleteIfExists(file);
        }
    }

    private static void delete(Path path) throws IOException {
        Streams.checkInterrupt();
        PosixFileAttributes attributes;
        try {
            attributes = Files.readAttributes(path, PosixFileAttributes.class, NOFOLLOW_LINKS);
        } catch (NoSuchFileException gone) {
            return;
        }
        if (attributes.isDirectory()) {
            if (!attributes.permissions().containsAll(OWNER_ALL)) {
                Files.setPosixFilePermissions(path, OWNER_ALL);
            }
            try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
                for (Path child : children) {
                    delete(child);
                }
            } catch (DirectoryIteratorException e) {
                throw new IOException(path + " cannot be listed", e);
            }
        }
        Files.deleteIfExists(path);
    }
}
