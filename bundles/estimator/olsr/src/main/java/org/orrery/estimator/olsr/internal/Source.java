package org.orrery.estimator.olsr.internal;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A file or a command's output. Its {@code toString} names it, as its failures do. */
sealed interface Source permits Source.File, Command {
    /** Room for some ten thousand links as olsrd2 writes them. */
    int MAX_BYTES = 4 << 20;

    /** The file if there is one, or else the command; null if both are blank. */
    static @Nullable Source of(String file, String command, Duration limit) {
        if (!file.isBlank()) {
            return new File(file.strip());
        }
        return command.isBlank() ? null : new Command(command.strip(), limit);
    }

    /** All of it, or else more than {@link #MAX_BYTES} of it. */
    byte[] bytes() throws IOException, InterruptedException;

    default <T> T read(Format<T> format) throws IOException, InterruptedException {
        try {
            byte[] bytes = bytes();
            if (bytes.length > MAX_BYTES) {
                throw new IOException("it is longer than " + MAX_BYTES + " bytes");
            }
            return format.read(bytes);
        } catch (IOException e) {
            throw new IOException(this + ": " + e.getMessage(), e);
        }
    }

    /** A reader whose failures name the place and the cause. */
    interface Format<T> {
        T read(byte[] bytes) throws IOException;
    }

    /** A file that some other program keeps up to date. */
    record File(String path) implements Source {
        @Override
        public byte[] bytes() throws IOException {
            // Opening a pipe could wait for ever.
            if (!Files.isRegularFile(Path.of(path))) {
                throw new IOException("it is missing, or is not a plain file");
            }
            try (InputStream in = new FileInputStream(path)) {
                return in.readNBytes(MAX_BYTES + 1);
            }
        }

        @Override
        public String toString() {
            return path;
        }
    }
}
