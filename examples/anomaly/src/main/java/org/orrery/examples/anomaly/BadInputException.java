package org.orrery.examples.anomaly;

import java.nio.file.Path;

/** A fault in what the user gave. Its message is all that they need to see. */
final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MAX_QUOTED_CHARS = 60;

    BadInputException(String message) {
        // A file's control characters must not reach the terminal.
        super(message.replaceAll("\\p{Cc}", "?"));
    }

    BadInputException(Path file, String cause) {
        this(file + ": " + cause);
    }

    BadInputException(Path file, long line, String cause) {
        this(file + ":" + line + ": " + cause);
    }

    static String quote(String text) {
        boolean cut = text.length() > MAX_QUOTED_CHARS;
        return '"' + (cut ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text) + '"';
    }
}
