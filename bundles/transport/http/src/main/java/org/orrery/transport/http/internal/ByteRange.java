package org.orrery.transport.http.internal;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The bytes from {@code start} up to but not including {@code end}, of a blob of {@code size}. */
record ByteRange(long start, long end, long size) {
    private static final Pattern REQUEST = Pattern.compile("bytes=(\\d{1,18})-(\\d{1,18})?");

    /**
     * Reads a {@code Range} header of the form {@code bytes=FIRST-} or {@code bytes=FIRST-LAST}.
     * HTTP lets a server ignore any other and send everything.
     */
    static Optional<ByteRange> requested(@Nullable String header, long size) {
        Matcher range = REQUEST.matcher(header == null ? "" : header);
        if (!range.matches()) {
            return Optional.empty();
        }
        long end = range.group(2) == null ? size : Long.parseLong(range.group(2)) + 1;
        return Optional.of(
                new ByteRange(Long.parseLong(range.group(1)), Math.min(end, size), size));
    }

    boolean isEmpty() {
        return start >= end;
    }

    long length() {
        return end - start;
    }

    /** The value of the {@code Content-Range} header. */
    String contentRange() {
        return "bytes " + (isEmpty() ? "*" : start + "-" + (end - 1)) + "/" + size;
    }
}
