package org.orrery.web.internal;

import java.io.IOException;
import java.net.InetAddress;
import java.util.function.LongSupplier;

/**
 * Keeps the bytes that one transfer has in flight to what the link carries in a given time.
 *
 * <p>TCP would fill every queue on the way, and reports and maps would wait behind it. This watches
 * how fast bytes pass and sizes the socket's buffer to match, so any number of transfers that share
 * a link queue about that time between them, whatever the link's rate or queue discipline.
 */
final class Window {
    /** A few packets. With fewer, TCP could recover from a loss only by a timeout. */
    static final int LEAST_BYTES = 8 << 10;

    /** Linux allows less unless {@code net.core.wmem_max} has been raised. */
    static final int MOST_BYTES = 8 << 20;

    /** Within a machine a packet holds 64 KiB, and one that is alone is acknowledged 40 ms late. */
    private static final int FIRST_LOCAL_BYTES = 256 << 10;

    /** A window that has just grown takes bytes in at once, so a rate needs several windows. */
    private static final int WINDOWS_PER_LOOK = 3;

    private final double queueSeconds;
    private final LongSupplier clockNanos;
    private final Resize resize;
    private int bytes;
    private long passedBytes;
    private long sinceNanos;

    /** Starts from a window of {@code firstBytes}, which it takes to be in force. */
    Window(int firstBytes, double queueSeconds, LongSupplier clockNanos, Resize resize) {
        this.bytes = firstBytes;
        this.queueSeconds = queueSeconds;
        this.clockNanos = clockNanos;
        this.resize = resize;
        this.sinceNanos = clockNanos.getAsLong();
    }

    /**
     * What to send from one address to another before anything is known of the link: a few packets.
     */
    static int firstBytes(InetAddress from, InetAddress to) {
        return to.isLoopbackAddress() || to.equals(from) ? FIRST_LOCAL_BYTES : 2 * LEAST_BYTES;
    }

    /** How many may be in flight now. */
    int bytes() {
        return bytes;
    }

    /** Some more have been written to the socket, or read from it. */
    void passed(int count) throws IOException {
        passedBytes += count;
        long now = clockNanos.getAsLong();
        double seconds = (now - sinceNanos) / 1e9;
        if (passedBytes < (long) WINDOWS_PER_LOOK * bytes && seconds < 2 * queueSeconds) {
            return;
        }
        double fitting = Math.min(2.0 * bytes, passedBytes / seconds * queueSeconds);
        int next = (int) Math.max(LEAST_BYTES, Math.min(MOST_BYTES, fitting));
        passedBytes = 0;
        sinceNanos = now;
        if (next != bytes) {
            bytes = next;
            resize.to(next);
        }
    }

    /** Puts a window into force. */
    interface Resize {
        void to(int bytes) throws IOException;
    }
}
