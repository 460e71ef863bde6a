package org.orrery.adapter.slurm.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Blame;

/**
 * Gets one attempt a Slurm job, and follows that to its end. It remembers nothing that matters: the
 * berth and a listing say all, so a new one can take over at any point.
 */
final class Pursuit {
    /** One listing may have overtaken a request that Slurm had yet to read. */
    private static final int ABSENCES = 2;

    /** Jobs of one attempt that may vanish without having begun. */
    private static final int MAX_JOBS = 3;

    /** How long a shared file system may take to show what another machine has written. */
    private static final Duration FILE_LAG = Duration.ofSeconds(90);

    private static final Pattern JOB_ID = Pattern.compile("Submitted batch job (\\d+)");

    private final Ticket ticket;
    private final Berth berth;
    private final Controller controller;
    private final Supplier<Duration> period;

    private @Nullable String waitsBecause = "it is being looked for in Slurm";
    private boolean isSuspended;
    private int jobs;
    private int absences;

    /** The ending that it is to have, once its job has been cancelled. */
    private @Nullable Ending sentence;

    /** Listings that were begun before this have nothing new to say. */
    private long seenAtNanos = System.nanoTime();

    /** Since when it has needed a listing to go on, if it does. */
    private @Nullable Long pressedSinceNanos = seenAtNanos;

    /** {@code period} is the time between listings while all is well. */
    Pursuit(Ticket ticket, Berth berth, Controller controller, Supplier<Duration> period) {
        this.ticket = ticket;
        this.berth = berth;
        this.controller = controller;
        this.period = period;
    }

    /** Why the program is not running, if it is not. */
    Optional<String> waitsBecause(Berth.Sight sight) {
        return sight.hasBegun() && !isSuspended
                ? Optional.empty()
                : Optional.ofNullable(waitsBecause);
    }

    /** Returns the ending if Slurm refuses for good. */
    Optional<Ending> submit() throws InterruptedException {
        absences = 0;
        try {
            Matcher id =
                    JOB_ID.matcher(
                            controller.submit(ticket.name(), ticket.options(), berth.command()));
            waitsBecause =
                    id.find() ? "Slurm job " + id.group(1) + " is pending" : "Slurm has taken it";
            pressedSinceNanos = null;
            jobs++;
        } catch (IOException e) {
            if (e instanceof Slurm.Refused refused && refused.isFinal()) {
                return Optional.of(Ending.failure(Blame.ANNEX, String.valueOf(e.getMessage())));
            }
            waitsBecause = e.getMessage();
            press();
        }
        seenAtNanos = System.nanoTime();
        return Optional.empty();
    }

    /**
     * The listing for the next step, if a new one has come. Take it before the look at the berth.
     */
    Optional<Listing> news() {
        long nowNanos = System.nanoTime();
        if (pressedSinceNanos != null) {
            // The longer a doubt has lasted, the less another second matters.
            controller.refresh(
                    Collections.min(
                            List.of(
                                    period.get(),
                                    Duration.ofNanos((nowNanos - pressedSinceNanos) / 2))));
        } else if (nowNanos - seenAtNanos >= Controller.LEAST_SPACING.toNanos()) {
            controller.refresh(period.get());
        }
        Optional<Listing> listing = controller.after(seenAtNanos);
        listing.ifPresent(fresh -> seenAtNanos = fresh.begunAtNanos());
        return listing;
    }

    /**
     * Does what these call for, and returns the ending once nothing of the attempt runs or waits.
     */
    Optional<Ending> step(Optional<Listing> news, Berth.Sight sight)
            throws IOException, InterruptedException {
        Berth.Exit exit = sight.exit();
        if (exit != null && (sight.hasEndedByItself() || Ending.STOPPED.equals(sentence))) {
            return Optional.of(Ending.exit(exit.status()));
        }
        if (exit != null) {
            press();
        }
        Optional<Duration> grace = ticket.grace();
        if (sentence == null && grace.isPresent()) {
            condemn(Ending.STOPPED, grace.get());
            return Optional.empty();
        }
        Listing listing = news.orElse(null);
        if (listing == null) {
            return Optional.empty();
        }
        if (listing.trouble() != null) {
            waitsBecause = listing.trouble();
            return Optional.empty();
        }
        SlurmJob job = listing.find(ticket.name()).orElse(null);
        absences = job == null ? absences + 1 : 0;
        if (sentence != null) {
            if (job == null ? absences >= ABSENCES : job.isOver()) {
                return Optional.of(sentence);
            }
            controller.cancel(ticket.name());
            return Optional.empty();
        }
        return job == null ? missing(sight) : job.isOver() ? over(job, sight) : live(job, sight);
    }

    private Optional<Ending> live(SlurmJob job, Berth.Sight sight) {
        waitsBecause = job.standing();
        isSuspended = job.isSuspended();
        Ending hopeless = job.hopelessness().orElse(null);
        if (hopeless != null) {
            condemn(hopeless, Duration.ZERO);
        } else if (sight.exit() == null) {
            pressedSinceNanos = null;
        }
        return Optional.empty();
    }

    private Optional<Ending> over(SlurmJob job, Berth.Sight sight) {
        long lagNanos = System.nanoTime() - press();
        return job.verdict(ticket, sight)
                .or(() -> Optional.ofNullable(sight.exit()).map(exit -> Ending.exit(exit.status())))
                .or(
                        () ->
                                Optional.of(
                                                Ending.failure(
                                                        Blame.NODE,
                                                        "Slurm job "
                                                                + job.id()
                                                                + " has ended, and left no status in "
                                                                + ticket.berth()))
                                        .filter(late -> lagNanos > FILE_LAG.toNanos()));
    }

    /**
     * Slurm forgets a job some minutes after its end, and one that it had not saved when it died.
     */
    private Optional<Ending> missing(Berth.Sight sight) throws InterruptedException {
        press();
        if (absences < ABSENCES) {
            return Optional.empty();
        }
        Berth.Exit exit = sight.exit();
        if (exit != null && sight.signalledAt() == null) {
            return Optional.of(Ending.exit(exit.status()));
        }
        return sight.hasBegun() || jobs >= MAX_JOBS
                ? Optional.of(
                        Ending.failure(
                                Blame.NODE,
                                "its job has gone from Slurm, which no longer says why"))
                : submit();
    }

    /** Has the job cancelled, after which the attempt ends so. The first sentence stands. */
    void condemn(Ending ending, Duration grace) {
        if (sentence != null) {
            return;
        }
        berth.callOff(grace);
        absences = 0;
        controller.cancel(ticket.name());
        sentence = ending;
        seenAtNanos = System.nanoTime();
        pressedSinceNanos = seenAtNanos;
    }

    private long press() {
        if (pressedSinceNanos == null) {
            pressedSinceNanos = System.nanoTime();
        }
        return pressedSinceNanos;
    }
}
