package org.orrery.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Files and folders for their owner alone. */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** Makes a folder if need be. Any that it makes above it are ordinary ones. */
    public static Path folder(Path folder) throws IOException {
        Files.createDirectories(folder.toAbsolutePath().getParent());
        return Files.createDirectories(
                folder,
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** Replaces a file in one step, so that a power cut leaves the old one or the new. */
    public static void write(Path file, byte[] bytes) throws IOException {
        // A temporary file is its owner's alone from the moment that it exists.
        Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".draft", null);
        try {
            Files.write(draft, bytes, StandardOpenOption.SYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** The same, for text. */
    public static void write(Path file, String text) throws IOException {
        write(file, text.getBytes(UTF_8));
    }
}
