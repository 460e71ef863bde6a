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
import org.orrery.api.host.Platform;

/**
 * Where the supervisor records the program's exit status, the boot in which it ended, the
 * milliseconds of CPU time that earlier attempts had taken, and what the shell's {@code times}
 * says.
 */
record StatusFile(Path path) {
    private static final Pattern LINE = Pattern.compile("(\\d{1,3}) (\\S+) (\\d{1,18})\n");
    private static final Pattern TIME = Pattern.compile("(\\d{1,9})m ?(\\d+\\.\\d+)s");

    private static final double TICK_SECONDS = 0.01;

    static StatusFile of(Handle handle) {
        return new StatusFile(handle.note("status-1"));
    }

    boolean exists() {
        return Files.exists(path);
    }

    /**
     * How the program ended, if that was recorded whole since the machine last started. An older
     * record proves nothing, since a power cut may have kept it and lost part of the output.
     */
    Ending read() throws IOException {
        String text;
        try {
            text = Files.readString(path, ISO_8859_1);
        } catch (NoSuchFileException unrecorded) {
            return Ending.UNKNOWN;
        }
        Matcher line = LINE.matcher(text);
        if (!line.lookingAt() || !line.group(2).equals(Platform.boot())) {
            return Ending.UNKNOWN;
        }
        double cpuSeconds = 0;
        for (Matcher time = TIME.matcher(text).region(line.end(), text.length()); time.find(); ) {
            cpuSeconds += 60.0 * Long.parseLong(time.group(1)) + Double.parseDouble(time.group(2));
        }
        return new Ending(
                OptionalInt.of(Integer.parseInt(line.group(1))),
                Math.max(0, cpuSeconds - Long.parseLong(line.group(3)) / 1e3));
    }

    /** The program's exit status, and its CPU time with that of all that it waited for. */
    record Ending(OptionalInt exitStatus, double cpuSeconds) {
        static final Ending UNKNOWN = new Ending(OptionalInt.empty(), 0);

        /**
         * The shell counts in ticks, and a very short program may be charged one that those before
         * it had all but filled.
         */
        Ending within(long elapsedNanos) {
            return cpuSeconds > 2 * TICK_SECONDS
                    ? this
                    : new Ending(exitStatus, Math.min(cpuSeconds, elapsedNanos / 1e9));
        }
    }
}
