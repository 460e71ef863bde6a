package org.orrery.node.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.formats.wire.Json;
import org.orrery.node.internal.guard.Threads;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.model.UnknownFormat;
import org.orrery.store.Journal;
import org.orrery.store.NodeFolder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes the journal on a thread of its own, in order. Writes that queue up behind a sync share the
 * next one.
 */
final class Scribe implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Scribe.class);
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final Duration CLOSING_LIMIT = Duration.ofSeconds(5);

    private final Journal journal;
    private final LongConsumer onSynced;
    private final List<Fact> recovered = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(Threads.named("journal"));
    private final AtomicLong latestTicket = new AtomicLong();
    private volatile @Nullable String fault;

    /**
     * Reads the journal. {@code onSynced} is given the ticket of each write that has been synced,
     * or of a later one.
     */
    Scribe(NodeFolder folder, LongConsumer onSynced) throws IOException {
        Journal.Opened opened = folder.openJournal(entry -> recovered.add(read(entry, folder)));
        this.journal = opened.journal();
        this.onSynced = onSynced;

        if (opened.damagedLines() > 0) {
            notices.add(
                    "damaged parts of its journal were left out; the file as it was is journal.damaged");
        }
    }

    /** An entry's check has passed, so one that makes no sense was written as it is. */
    private static Fact read(byte[] entry, NodeFolder folder) throws IOException {
        try {
            return Json.read(new ByteArrayInputStream(entry), Fact.class);
        } catch (Json.Malformed e) {
            throw new UnknownFormat(folder.journal(), "an entry cannot be read: " + e.getMessage());
        }
    }

    /** What earlier boots wrote. It is handed over once. */
    List<Fact> takeRecovered() {
        List<Fact> facts = List.copyOf(recovered);
        recovered.clear();
        return facts;
    }

    List<String> notices() {
        return notices;
    }

    /** Why the journal is held up, if it is. */
    Optional<String> fault() {
        return Optional.ofNullable(fault);
    }

    /** Called from one thread only. */
    void write(ExecutorEffect.Journal write) {
        if (write.ticket() != 0) {
            latestTicket.set(write.ticket());
        }
        persist(
                () -> {
                    Journal.Entries entries =
                            out -> {
                                for (Fact fact : write.facts()) {
                                    out.take(Json.bytes(fact));
                                }
                            };
                    if (write.replaces()) {
                        journal.replace(entries);
                    } else {
                        journal.append(entries);
                    }
                    if (write.ticket() != 0 && write.ticket() == latestTicket.get()) {
                        journal.sync();
                        onSynced.accept(write.ticket());
                    }
                });
    }

    /** Does something brief once all that came before has been written. */
    void afterWrites(Runnable action) {
        thread.execute(action);
    }

    /** Completes once all that came before would outlast a power cut. */
    CompletableFuture<?> synced() {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        persist(
                () -> {
                    journal.sync();
                    done.complete(true);
                });
        return done;
    }

    /** Sets room aside for a time when the disk is full. */
    void replenish() {
        thread.execute(
                () -> {
                    try {
                        journal.replenish();
                    } catch (IOException e) {
                        LOG.debug("The journal has no reserve", e);
                    }
                });
    }

    @Override
    public void close() throws IOException {
        thread.shutdown();
        try (journal) {
            if (!thread.awaitTermination(CLOSING_LIMIT.toMillis(), TimeUnit.MILLISECONDS)) {
                thread.shutdownNow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * A fact that is written twice does no harm. While a write fails the node is closed, so few
     * others queue up behind it.
     */
    private void persist(Writing writing) {
        thread.execute(
                () -> {
                    while (!thread.isShutdown() || fault == null) {
                        try {
                            writing.run();
                            fault = null;
                            return;
                        } catch (IOException e) {
                            fault = "its journal cannot be written: " + e.getMessage();
                            LockSupport.parkNanos(RETRY.toNanos());
                        }
                    }
                });
    }

    private interface Writing {
        void run() throws IOException;
    }
}
