package org.orrery.adapter.process.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The adapter's shell scripts, and the one way in which any other text gets into a script. */
final class Scripts {
    static final String SUPERVISE = read("mark.sh") + read("supervise.sh");
    static final String ENTER = read("mark.sh") + read("enter.sh");
    static final String APPEND = read("append.sh");

    private Scripts() {}

    /** One word that a shell takes as it is. The text must hold no NUL. */
    static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    private static String read(String name) {
        try (InputStream in = Scripts.class.getResourceAsStream(name)) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
