package org.orrery.formats.files;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import java.util.Objects;

/** Words for failures to read or write, whose exceptions often give only the path. */
public final class FileFaults {
    private FileFaults() {}

    /** What went wrong, after the path if the failure names one. */
    public static String cause(IOException failure) {
        if (failure instanceof FileSystemException file) {
            return file.getReason() == null
                    ? file.getMessage() + ": " + reason(file)
                    : String.valueOf(file.getMessage());
        }
        return reason(failure);
    }

    /** The same without the path. */
    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        String kind = failure.getClass().getSimpleName();
        if (failure instanceof FileSystemException file) {
            return Objects.toString(
                    file.getReason(),
                    kind.replace("Exception", "")
                            .replaceAll("(?<=.)(?=[A-Z])", " ")
                            .toLowerCase(Locale.ROOT));
        }
        return Objects.toString(failure.getMessage(), kind);
    }
}
