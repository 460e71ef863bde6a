package org.orrery.adapter.process.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.orrery.api.adapter.Handle;

/** Where the supervisor records the program's exit status, and the boot in which it ended. */
record StatusFile(Path path) {
    private static final Pattern LINE = Pattern.compile("(\\d{1,3}) (\\S+)\n");

    static StatusFile of(Handle handle) {
        return new StatusFile(handle.notes().resolve("status-1"));
    }

    boolean exists() {
        return Files.exists(path);
    }

    /**
     * The exit status, if a whole one was recorded since the machine last started. An older one
     * proves nothing, since a power cut may have kept it and lost part of the output.
     */
    OptionalInt read() throws IOException {
        try {
            Matcher line = LINE.matcher(Files.readString(path, ISO_8859_1));
            return line.matches() && line.group(2).equals(Proc.bootId())
                    ? OptionalInt.of(Integer.parseInt(line.group(1)))
                    : OptionalInt.empty();
        } catch (NoSuchFileException unrecorded) {
            return OptionalInt.empty();
        }
    }
}
