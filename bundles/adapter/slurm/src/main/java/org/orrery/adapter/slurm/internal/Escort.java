package org.orrery.adapter.slurm.internal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.Blame;
import org.orrery.api.host.Platform;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sees one attempt out to Slurm and back, on a thread of its own, and keeps its listener told. An
 * interrupt ends only the escort.
 */
final class Escort implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(Escort.class);

    // The berth is looked at less often as the attempt ages, since each look is a call to a server.
    private static final long SHORTEST_PAUSE_MILLIS = 100;
    private static final long LONGEST_PAUSE_MILLIS = 2_000;
    private static final int LOOKS_PER_AGE = 50;

    /** For how long the shared folder may be away, or full, before an attempt gives up. */
    private static final Duration FOLDER_PATIENCE = Duration.ofMinutes(2);

    private static final Adapter.Listener NOBODY = status -> {};

    private final Ticket ticket;
    private final Berth berth;
    private final Controller controller;
    private final Pursuit pursuit;
    private final Runnable onTrouble;
    private final CheckpointMirror mirror;
    private final CountDownLatch over = new CountDownLatch(1);
    private final long begunAtNanos = System.nanoTime();

    private Adapter.Listener listener = NOBODY;
    private @Nullable String waitsBecause = "its files are on their way";
    private @Nullable Ending ending;
    private @Nullable Long troubledSinceNanos;

    /** {@code onTrouble} is told when the shared folder fails. */
    Escort(Ticket ticket, Controller controller, Supplier<Duration> period, Runnable onTrouble) {
        this.onTrouble = onTrouble;
        this.ticket = ticket;
        this.controller = controller;
        this.berth = new Berth(ticket);
        this.pursuit = new Pursuit(ticket, berth, controller, period);
        this.mirror = new CheckpointMirror(ticket.handle(), berth.away());
    }

    /** It takes the place of any earlier one, and is told how things stand. */
    synchronized void listen(Adapter.Listener next) {
        listener = next;
        tell();
    }

    /**
     * Waits for the attempt's end.
     *
     * @throws IOException if Slurm is found to be out of reach meanwhile. The escort goes on
     */
    void await() throws IOException, InterruptedException {
        long sinceNanos = System.nanoTime();
        while (!over.await(SHORTEST_PAUSE_MILLIS, TimeUnit.MILLISECONDS)) {
            String trouble = controller.after(sinceNanos).map(Listing::trouble).orElse(null);
            if (trouble != null) {
                throw new IOException(trouble);
            }
        }
        synchronized (this) {
            if (ending == null) {
                throw new IOException("the Slurm adapter has been deactivated");
            }
        }
    }

    @Override
    public void run() {
        try {
            while (!seeThrough()) {
                Thread.sleep(LONGEST_PAUSE_MILLIS);
            }
        } catch (InterruptedException | RejectedExecutionException deactivated) {
            Thread.currentThread().interrupt();
        } finally {
            over.countDown();
        }
    }

    /** Says whether that is done. If not, it can be tried again from the notes. */
    private boolean seeThrough() throws InterruptedException {
        Ending last;
        try {
            FileChannel lock = ticket.lock();
            try (lock) {
                Optional<Ending> known = ticket.ending();
                last = bringBack(known.isPresent() ? known.get() : follow());
            }
        } catch (IOException e) {
            stand("its files are out of reach: " + inWords(e));
            return false;
        }
        synchronized (this) {
            ending = last;
            tell();
        }
        return true;
    }

    private Ending follow() throws IOException, InterruptedException {
        Optional<Ending> end = ticket.wasSent() ? Optional.empty() : handOver();
        while (end.isEmpty()) {
            Optional<Listing> news = pursuit.news();
            Berth.Sight sight = look();
            end = pursuit.step(news, sight);
            stand(pursuit.waitsBecause(sight).orElse(null));
            if (sight.hasBegun()) {
                keepUp(sight);
            }
            if (end.isEmpty()) {
                long ageMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - begunAtNanos);
                Thread.sleep(
                        Math.min(
                                LONGEST_PAUSE_MILLIS,
                                Math.max(SHORTEST_PAUSE_MILLIS, ageMillis / LOOKS_PER_AGE)));
            }
        }
        ticket.record(end.get());
        controller.retire(ticket.name());
        return end.get();
    }

    private Optional<Ending> handOver() throws IOException, InterruptedException {
        if (!ticket.boot().equals(Platform.boot())) {
            return Optional.of(
                    Ending.failure(Blame.NODE, "its node went down before its files were synced"));
        }
        try {
            berth.send();
        } catch (IOException e) {
            return Optional.of(
                    giveUp(e, Blame.ANNEX, "its files could not be put into the shared folder"));
        }
        if (ticket.grace().isPresent()) {
            return Optional.of(Ending.STOPPED);
        }
        ticket.markSent();
        return pursuit.submit();
    }

    private Berth.Sight look() throws IOException, InterruptedException {
        try {
            Berth.Sight sight = berth.look();
            troubledSinceNanos = null;
            return sight;
        } catch (IOException e) {
            pursuit.condemn(giveUp(e, Blame.NODE, "its folder stayed out of reach"), Duration.ZERO);
            return Berth.Sight.NONE;
        }
    }

    /**
     * The ending for an attempt whose shared folder has failed.
     *
     * @throws IOException that failure, while the folder is still worth waiting for
     */
    private Ending giveUp(IOException failure, Blame blame, String what)
            throws IOException, InterruptedException {
        String words = inWords(failure);
        onTrouble.run();
        if (troubledSinceNanos == null) {
            troubledSinceNanos = System.nanoTime();
        }
        if (System.nanoTime() - troubledSinceNanos < FOLDER_PATIENCE.toNanos()
                && ticket.grace().isEmpty()) {
            throw failure;
        }
        return Ending.failure(blame, what + ": " + words);
    }

    private void keepUp(Berth.Sight sight) throws InterruptedException {
        Adapter.Listener host = listener();
        Berth.Exit exit = sight.exit();
        if (exit != null) {
            host.used(exit.usage());
        }
        try {
            if (exit == null || exit.status() != 0) {
                mirror.update(host, null);
            } else if (sight.signalledAt() != null) {
                mirror.update(host, sight.signalledAt());
            }
        } catch (IOException e) {
            LOG.warn("A checkpoint of {} was not fetched: {}", ticket.name(), inWords(e));
        }
    }

    private Ending bringBack(Ending end) throws IOException, InterruptedException {
        Ending last = end;
        if (!ticket.wasFetched()) {
            try {
                if (ticket.wasSent()) {
                    berth.fetchLogs();
                }
                if (end.isSuccess()) {
                    berth.fetchOutput();
                }
            } catch (IOException e) {
                last =
                        giveUp(
                                e,
                                Blame.NODE,
                                "its files could not be fetched from the shared folder");
                ticket.record(last);
            }
            ticket.markFetched();
        }
        try {
            berth.delete();
        } catch (IOException e) {
            LOG.warn("Not all of {} was deleted: {}", ticket.berth(), inWords(e));
        }
        return last;
    }

    private synchronized Adapter.Listener listener() {
        return listener;
    }

    private synchronized void stand(@Nullable String next) {
        if (!Objects.equals(next, waitsBecause)) {
            waitsBecause = next;
            tell();
        }
    }

    private synchronized void tell() {
        if (ending != null) {
            ending.tell(listener);
        } else if (waitsBecause != null) {
            listener.queued(waitsBecause);
        } else {
            listener.running();
        }
    }

    /** An interrupt closes a channel, and that says nothing of the attempt. */
    private static String inWords(IOException failure) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        return Haulage.inWords(failure);
    }
}
