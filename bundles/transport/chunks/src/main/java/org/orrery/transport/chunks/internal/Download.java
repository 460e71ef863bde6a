package org.orrery.transport.chunks.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.Unreachable;

/**
 * One blob on its way here. The receiver asks for every chunk, and again for one that does not
 * come, so the holder need keep nothing and any letter may be lost.
 */
final class Download {
    /** A request is repeated after this many times as long as the one before it took. */
    private static final int DOUBT_FACTOR = 3;

    private static final long LEAST_DOUBT_NANOS = Duration.ofMillis(100).toNanos();

    /** Sends a request under a ticket. */
    interface Asking {
        void ask(long ticket, Note.Request request) throws IOException;
    }

    private final Window window;
    private final ChunkSettings settings;
    private final String holder;
    private final Digest blob;
    private final Asking asking;
    private final Deque<Pending> pending = new ArrayDeque<>();

    /** Null until the first chunk has come. */
    private @Nullable Long blobBytes;

    private long tripNanos;

    Download(Window window, ChunkSettings settings, String holder, Digest blob, Asking asking) {
        this.window = window;
        this.settings = settings;
        this.holder = holder;
        this.blob = blob;
        this.asking = asking;
    }

    void copy(long offset, OutputStream sink) throws IOException, InterruptedException {
        try {
            long unasked = offset;
            do {
                if (pending.isEmpty()) {
                    unasked = ask(window.take(), unasked);
                }
                for (Window.Ticket spare = spare(unasked); spare != null; spare = spare(unasked)) {
                    unasked = ask(spare, unasked);
                }
                sink.write(next());
            } while (!pending.isEmpty() || unasked < requireNonNull(blobBytes));
        } finally {
            pending.forEach(each -> each.ticket().answer().cancel(false));
        }
    }

    /** A slow answer shows a queue on the way, which more chunks would only lengthen. */
    private Window.@Nullable Ticket spare(long unasked) throws InterruptedException {
        boolean isWanted =
                blobBytes != null
                        && unasked < blobBytes
                        && pending.size() < Window.CHUNKS
                        && tripNanos <= nanos(settings.queueSeconds());
        return isWanted ? window.takeSpare().orElse(null) : null;
    }

    /** Returns the offset of the chunk after that. */
    private long ask(Window.Ticket ticket, long offset) throws IOException {
        Pending request = new Pending(ticket, new Note.Request(blob, offset), System.nanoTime());
        pending.add(request);
        asking.ask(ticket.number(), request.request());
        return offset + Note.CHUNK_BYTES;
    }

    private byte[] next() throws IOException, InterruptedException {
        Pending first = pending.element();
        Note.Answer answer = await(first);
        pending.remove();
        if (!(answer instanceof Note.Chunk chunk)) {
            throw new IOException("node " + holder + " " + ((Note.Refusal) answer).reason());
        }
        long left = chunk.blobBytes() - first.request().offset();
        if (chunk.bytes().length != Math.min(left, Note.CHUNK_BYTES)) {
            throw new IOException(
                    "node "
                            + holder
                            + " did not send "
                            + blob
                            + " from byte "
                            + first.request().offset());
        }
        blobBytes = chunk.blobBytes();
        return chunk.bytes();
    }

    private Note.Answer await(Pending first) throws IOException, InterruptedException {
        long leftNanos =
                nanos(
                        blobBytes == null
                                ? settings.answerTimeoutSeconds()
                                : settings.silenceTimeoutSeconds());
        long doubtNanos =
                blobBytes == null
                        ? leftNanos / 8
                        : Math.max(LEAST_DOUBT_NANOS, DOUBT_FACTOR * tripNanos);
        for (; ; doubtNanos *= 2) {
            try {
                Note.Answer answer =
                        first.ticket()
                                .answer()
                                .get(Math.min(doubtNanos, leftNanos), TimeUnit.NANOSECONDS);
                // After a repeat this is too long, which errs on the side of the link.
                tripNanos = System.nanoTime() - first.askedAtNanos();
                return answer;
            } catch (TimeoutException | ExecutionException e) {
                leftNanos -= doubtNanos;
                if (leftNanos <= 0) {
                    throw new Unreachable(
                            "node " + holder + " does not answer through a broker", null);
                }
                asking.ask(first.ticket().number(), first.request());
            }
        }
    }

    private static long nanos(double seconds) {
        return (long) (seconds * 1e9);
    }

    private record Pending(Window.Ticket ticket, Note.Request request, long askedAtNanos) {}
}
