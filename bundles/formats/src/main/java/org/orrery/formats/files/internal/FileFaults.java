package org.orrery.formats.files.internal;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Words for failures to read a file, whose exceptions often give only the path. */
final class FileFaults {
    private FileFaults() {}

    static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason =
                failure instanceof FileSystemException e ? e.getReason() : failure.getMessage();
        return reason == null ? "cannot be read" : reason;
    }
}
