package org.orrery.store.internal;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Words for the file system's exceptions, some of which tell their cause only by their type. */
public final class Failures {
    private Failures() {}

    /** The same failure, with a message that says its cause. */
    public static IOException inWords(IOException failure) {
        if (failure instanceof FileSystemException mute && mute.getReason() == null) {
            return new IOException(mute.getMessage() + ": " + cause(mute), failure);
        }
        return failure;
    }

    /** The cause of a failure, without the path. */
    static String cause(IOException failure) {
        if (!(failure instanceof FileSystemException refusal)) {
            return String.valueOf(failure.getMessage());
        } else if (refusal.getReason() != null) {
            return refusal.getReason();
        } else if (refusal instanceof NoSuchFileException) {
            return "no such file or folder";
        } else if (refusal instanceof AccessDeniedException) {
            return "permission denied";
        } else if (refusal instanceof FileAlreadyExistsException) {
            return "a file of that name is in the way";
        } else if (refusal instanceof NotDirectoryException) {
            return "not a folder";
        } else if (refusal instanceof DirectoryNotEmptyException) {
            return "the folder is not empty";
        }
        return "the file system refused";
    }
}
