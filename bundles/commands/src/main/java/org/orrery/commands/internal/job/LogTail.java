package org.orrery.commands.internal.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;

/**
 * Reads a log piece by piece as it grows. A log that is too long loses its start, which moves all
 * the rest, so each reading begins with the end of the one before, and looks for that if it has
 * moved.
 */
final class LogTail {
    private static final int OVERLAP_BYTES = 1024;

    private final Source source;

    /** The last bytes that were handed out, as one character each. */
    private String overlap = "";

    private long end;

    LogTail(Source source) {
        this.source = source;
    }

    /**
     * What has been written since the last call. If some of that is gone, it starts with the log's
     * own mark of the cut.
     */
    byte[] next() throws IOException {
        long offset = end - overlap.length();
        String text = new String(source.from(offset), ISO_8859_1);
        int known = overlap.length();
        if (!text.startsWith(overlap)) {
            text = new String(source.from(0), ISO_8859_1);
            int moved = text.lastIndexOf(overlap, (int) Math.min(offset, text.length()));
            known = moved < 0 ? 0 : moved + overlap.length();
            offset = 0;
        }
        end = offset + text.length();
        overlap = text.substring(Math.max(0, text.length() - OVERLAP_BYTES));
        return text.substring(known).getBytes(ISO_8859_1);
    }

    /** A log, as it is now. */
    interface Source {
        byte[] from(long offset) throws IOException;
    }
}
