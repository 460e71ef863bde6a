package org.orrery.transport.chunks.internal;

import java.security.SecureRandom;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The requests of all a node's transfers that await an answer. Chunks share a connection with maps
 * and beacons, which must neither queue behind many of them nor be dropped for them. Thread-safe.
 */
final class Window {
    /** The embedded broker drops a client's messages while more than 64 KiB wait for its socket. */
    static final int CHUNKS = 3;

    private final Semaphore room = new Semaphore(CHUNKS, true);
    private final Map<Long, CompletableFuture<Note.Answer>> awaited = new ConcurrentHashMap<>();

    /** A late answer to an earlier instance of the transport must not fit. */
    private final AtomicLong tickets = new AtomicLong(new SecureRandom().nextLong());

    /** Waits for room. */
    Ticket take() throws InterruptedException {
        room.acquire();
        return issue();
    }

    /** Takes room only if no other transfer is waiting for it. */
    Optional<Ticket> takeSpare() throws InterruptedException {
        return room.tryAcquire(0, TimeUnit.SECONDS) ? Optional.of(issue()) : Optional.empty();
    }

    /** An answer that is not awaited, or no longer, is dropped. */
    void answer(long ticket, Note.Answer answer) {
        Optional.ofNullable(awaited.get(ticket)).ifPresent(each -> each.complete(answer));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing in the callback can fail.
    private Ticket issue() {
        Ticket ticket = new Ticket(tickets.incrementAndGet(), new CompletableFuture<>());
        awaited.put(ticket.number(), ticket.answer());
        ticket.answer()
                .whenComplete(
                        (answer, cancellation) -> {
                            awaited.remove(ticket.number());
                            room.release();
                        });
        return ticket;
    }

    /** Its room is free again once it is answered or cancelled. */
    record Ticket(long number, CompletableFuture<Note.Answer> answer) {}
}
