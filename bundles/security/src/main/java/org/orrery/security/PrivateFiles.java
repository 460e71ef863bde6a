package org.orrery.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Files and folders for their owner alone. */
public final class PrivateFiles {
    private static final Set<PosixFilePermission> OWNER_ALONE =
            PosixFilePermissions.fromString("rwx------");
    private static final String UID = "unix:uid";
    private static final Integer ROOT = 0;

    private PrivateFiles() {}

    /** Makes a folder if need be. Any that it makes above it are ordinary ones. */
    public static Path folder(Path folder) throws IOException {
        Files.createDirectories(folder.toAbsolutePath().getParent());
        return Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(OWNER_ALONE));
    }

    /** Replaces a file in one step, so that a power cut leaves the old one or the new. */
    public static void write(Path file, byte[] bytes) throws IOException {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        // A temporary file is its owner's alone from the moment that it exists.
        Path draft = Files.createTempFile(folder, ".draft", null);
        try {
            Files.write(draft, bytes, StandardOpenOption.SYNC);
            handOver(draft, folder);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** The same, for text. */
    public static void write(Path file, String text) throws IOException {
        write(file, text.getBytes(UTF_8));
    }

    /**
     * What root writes in a user's private folder is that user's, whose node could otherwise not
     * read it.
     */
    private static void handOver(Path draft, Path folder) throws IOException {
        if (ROOT.equals(Files.getAttribute(draft, UID))
                && Files.getPosixFilePermissions(folder).equals(OWNER_ALONE)) {
            Files.setAttribute(
                    draft, UID, Files.getAttribute(folder, UID), LinkOption.NOFOLLOW_LINKS);
        }
    }
}
