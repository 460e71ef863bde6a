package org.orrery.adapter.slurm.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All that attempts ask of one {@code slurmctld}. Slurm's manual asks that programs keep their
 * calls to the least that they need. So jobs are submitted one at a time, and one listing and one
 * {@code scancel} serve all attempts, only while some attempt wants them. Thread-safe.
 */
final class Controller {
    /** The least time between two listings, however pressing the need. */
    static final Duration LEAST_SPACING = Duration.ofSeconds(2);

    /** By this long after its script has ended, Slurm has heard of a job's end and saved that. */
    private static final Duration SETTLING = Duration.ofSeconds(10);

    private static final Logger LOG = LoggerFactory.getLogger(Controller.class);

    private final Slurm slurm;
    private final Executor threads;
    private final Runnable onTrouble;
    private final ReentrantLock submitting = new ReentrantLock(true);

    /** From when on the jobs of each name are to be cancelled. */
    private final Map<String, Long> unwanted = new ConcurrentHashMap<>();

    private volatile @Nullable Listing latest;
    private volatile @Nullable Setback setback;
    private boolean isListing;
    private long listedAtNanos;

    /** {@code onTrouble} is told of each call that fails. */
    Controller(Slurm slurm, Executor threads, Runnable onTrouble) {
        this.slurm = slurm;
        this.threads = threads;
        this.onTrouble = onTrouble;
    }

    /**
     * Submits a job, and returns what {@code sbatch} has said. After a passing trouble no job is
     * tried until a listing has come.
     *
     * @throws IOException unless it is a {@linkplain Slurm.Refused#isFinal final} refusal, Slurm
     *     may have the job all the same
     */
    String submit(String name, List<String> options, List<String> command)
            throws IOException, InterruptedException {
        submitting.lockInterruptibly();
        try {
            Setback last = setback;
            if (last != null
                    && after(last.atNanos())
                            .filter(listing -> listing.trouble() == null)
                            .isEmpty()) {
                throw new IOException(last.words());
            }
            setback = null;
            return ask(
                    Stream.of(options, List.of("--job-name=" + name), command)
                            .flatMap(List::stream)
                            .toList());
        } finally {
            submitting.unlock();
        }
    }

    /** Has the jobs of this name cancelled, with each listing until none is left. */
    void cancel(String name) {
        unwanted.put(name, System.nanoTime());
    }

    /**
     * An attempt is over, so any job that it still has in a while is to be cancelled. A controller
     * that dies before it has saved an end keeps the job running, and its CPUs taken.
     */
    void retire(String name) {
        unwanted.put(name, System.nanoTime() + SETTLING.toNanos());
    }

    /** Has a listing made for those, which no attempt is left to ask for. */
    void tidy(Duration period) {
        if (!doomed(System.nanoTime()).isEmpty()) {
            refresh(period);
        }
    }

    /** The latest listing, if it was begun after this time. */
    Optional<Listing> after(long nanos) {
        return Optional.ofNullable(latest).filter(listing -> listing.begunAtNanos() - nanos > 0);
    }

    /** Has a new one made if the last is older than this. It does not wait for that. */
    synchronized void refresh(Duration maxAge) {
        long ageNanos = System.nanoTime() - listedAtNanos;
        if (!isListing
                && (latest == null
                        || ageNanos >= Math.max(maxAge.toNanos(), LEAST_SPACING.toNanos()))) {
            threads.execute(this::list);
            isListing = true;
        }
    }

    private String ask(List<String> arguments) throws IOException, InterruptedException {
        try {
            return slurm.run("sbatch", arguments);
        } catch (IOException e) {
            if (!(e instanceof Slurm.Refused refused && refused.isFinal())) {
                setback = new Setback(String.valueOf(e.getMessage()), System.nanoTime());
            }
            onTrouble.run();
            throw e;
        }
    }

    private void list() {
        long begunAtNanos = System.nanoTime();
        Map<String, Long> doomed = doomed(begunAtNanos);
        try {
            Listing listing =
                    new Listing(
                            begunAtNanos,
                            SlurmJob.parse(slurm.run("squeue", SlurmJob.LISTING)),
                            null);
            cancel(listing, doomed);
            latest = listing;
        } catch (IOException e) {
            LOG.warn("Slurm is out of reach: {}", e.getMessage());
            latest = new Listing(begunAtNanos, List.of(), String.valueOf(e.getMessage()));
            onTrouble.run();
        } catch (InterruptedException deactivated) {
            Thread.currentThread().interrupt();
        } finally {
            synchronized (this) {
                isListing = false;
                listedAtNanos = System.nanoTime();
            }
        }
    }

    private Map<String, Long> doomed(long nowNanos) {
        Map<String, Long> due = new HashMap<>(unwanted);
        due.values().removeIf(fromNanos -> fromNanos - nowNanos > 0);
        return due;
    }

    private void cancel(Listing listing, Map<String, Long> doomed)
            throws IOException, InterruptedException {
        List<SlurmJob> jobs =
                listing.jobs().stream()
                        .filter(job -> job.canBeCancelled() && doomed.containsKey(job.name()))
                        .toList();
        jobs.forEach(job -> doomed.remove(job.name()));
        doomed.forEach(unwanted::remove);
        if (!jobs.isEmpty()) {
            // A job that has ended meanwhile is no error.
            slurm.run(
                    "scancel",
                    Stream.concat(
                                    Stream.of("--quiet"),
                                    jobs.stream().map(job -> Long.toString(job.id())))
                            .toList());
        }
    }

    private record Setback(String words, long atNanos) {}
}
