package org.orrery.store.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.orrery.protocol.model.UnknownFormat;

/** The file {@code format}, whose one line names the layout of the folder that it is in. */
public record FormatMark(Path folder, String known) {
    /** Refuses a folder that has another mark, and says whether it has this one. */
    public boolean check() throws IOException {
        // A power cut can leave the file empty or zeroed, and trim() takes zeroes for blanks.
        String found =
                Files.exists(file()) ? new String(Files.readAllBytes(file()), US_ASCII).trim() : "";
        if (!found.isEmpty() && !found.equals(known)) {
            throw new UnknownFormat(folder, found, known);
        }
        return !found.isEmpty();
    }

    /** The same, and makes or marks the folder if need be. */
    public void claim() throws IOException {
        if (!check()) {
            Files.createDirectories(folder);
            Files.writeString(file(), known + "\n");
        }
    }

    private Path file() {
        return folder.resolve("format");
    }
}
