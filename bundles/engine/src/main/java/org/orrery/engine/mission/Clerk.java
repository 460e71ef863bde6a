package org.orrery.engine.mission;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.history.Logbook;
import org.orrery.protocol.history.Logbook.Account;
import org.orrery.protocol.history.Logbook.Adoption;
import org.orrery.protocol.history.Logbook.Turnover;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.mission.Reject;
import org.orrery.protocol.mission.Run;
import org.orrery.protocol.mission.Score;
import org.orrery.protocol.mission.Serial;
import org.orrery.protocol.mission.Serials;

/**
 * Writes this term's logbook of one mission, and answers from that and the earlier ones together.
 */
final class Clerk {
    /** The rejects and the triggers that a logbook remembers. */
    static final int REMEMBERED = 20;

    private final String mission;
    private final String author;
    private final Map<String, Account> accounts = new HashMap<>();
    private final Map<String, Turnover> turnover = new HashMap<>();
    private final List<Adoption> adoptions = new ArrayList<>();
    private final Deque<Reject> rejects = new ArrayDeque<>();
    private final Deque<String> triggers = new ArrayDeque<>();

    /** The next of each of this term's series, by its first. */
    private final Map<Serial, Serial> counters = new HashMap<>();

    private Books others = new Books(List.of());
    private Serials booked = Serials.NONE;
    private Serials released = Serials.NONE;
    private long peakBytes;
    private long version;
    private boolean hasNews;

    Clerk(String mission, String author) {
        this.mission = mission;
        this.author = author;
    }

    void read(List<Logbook> logbooks) {
        others =
                new Books(logbooks.stream().filter(each -> !each.author().equals(author)).toList());
    }

    /**
     * Takes so many numbers in a row from one of an application's series, and returns the first.
     */
    Serial issue(String application, Series series, int count) {
        Serial first = Serial.firstOf(author, mission, application, series.name());
        Serial issued = counters.getOrDefault(first, first);
        counters.put(first, issued.plus(count));
        return issued;
    }

    boolean isBooked(Serial runOrLot) {
        return booked.contains(runOrLot) || others.booked().contains(runOrLot);
    }

    boolean hasLeft(String buffer, Serial item) {
        return turnover(buffer).left().contains(item)
                || others.turnover(buffer).left().contains(item);
    }

    boolean hasSettled(String application, Serial item) {
        return account(application).settled().contains(item)
                || others.account(application).settled().contains(item);
    }

    /**
     * Whether a run has been committed, or any of what it answers for has been dealt with
     * otherwise.
     */
    boolean isMoot(Run run) {
        Serials charge = run.charge();
        return isBooked(run.serial())
                || Stream.of(account(run.application()), others.account(run.application()))
                        .anyMatch(
                                account ->
                                        account.settled().meets(charge)
                                                || account.answered().meets(charge))
                || (run.buffer() != null
                        && (turnover(run.buffer()).left().meets(charge)
                                || others.turnover(run.buffer()).left().meets(charge)));
    }

    Serials unanswered(String application) {
        Account all = account(application).plus(others.account(application));
        return all.calls().minus(all.answered());
    }

    /** Enters a run's success. {@code lot} is null if it made no items. */
    void commit(Run run, @Nullable Lot lot, Score score) {
        Serial token = lot == null ? run.serial() : lot.id();
        boolean isOwn = isOwn(token);
        if (!isOwn) {
            adoptions.add(new Adoption(run.application(), token, score));
        }
        booked = booked.plus(Serials.of(run.serial())).plus(lot == null ? Serials.NONE : lot.ids());
        enter(
                run.application(),
                new Account(
                        run.items(),
                        Serials.NONE,
                        Serials.of(run.call()),
                        isOwn ? score : Score.NONE));
    }

    /** Gives up a run that was not committed, so that the booked ones join up in one range. */
    void writeOff(Serial run) {
        if (isOwn(run)) {
            booked = booked.plus(Serials.of(run));
            hasNews = true;
        }
    }

    /** Enters what was settled or answered with no commit. */
    void lose(String application, Serials items, @Nullable Serial call, Score score) {
        enter(application, new Account(items, Serials.NONE, Serials.of(call), score));
    }

    void reject(Reject reject) {
        remember(rejects, reject);
        lose(
                reject.application(),
                Serials.of(reject.item().id()),
                null,
                Score.ofLosses(0, 0, 0, 1));
    }

    Serial call(String application) {
        Serial call = issue(application, Series.CALLS, 1);
        enter(application, new Account(Serials.NONE, Serials.of(call), Serials.NONE, Score.NONE));
        return call;
    }

    void triggered(String request) {
        remember(triggers, request);
    }

    boolean knowsTrigger(String request) {
        return triggers.contains(request);
    }

    void leave(String buffer, Serials items, long dropped) {
        turnover.merge(buffer, new Turnover(items, dropped), Turnover::plus);
        hasNews = true;
    }

    void release(Lot lot) {
        released = released.plus(lot.ids());
        hasNews = true;
    }

    /** A new peak waits for other news. */
    void notePeak(long bytes) {
        peakBytes = Math.max(peakBytes, bytes);
    }

    long peakBytes() {
        return Math.max(peakBytes, others.peakBytes());
    }

    /** The next version of the logbook, if it has changed. */
    Optional<Logbook> flush() {
        if (!hasNews) {
            return Optional.empty();
        }
        hasNews = false;
        return Optional.of(
                new Logbook(
                        mission,
                        author,
                        ++version,
                        accounts,
                        turnover,
                        booked,
                        released,
                        adoptions,
                        List.copyOf(rejects),
                        List.copyOf(triggers),
                        peakBytes,
                        null));
    }

    private boolean isOwn(Serial serial) {
        return counters.containsKey(new Serial(serial.series(), 1));
    }

    private Account account(String application) {
        return accounts.getOrDefault(application, Account.NONE);
    }

    private Turnover turnover(String buffer) {
        return turnover.getOrDefault(buffer, Turnover.NONE);
    }

    private void enter(String application, Account entry) {
        accounts.merge(application, entry, Account::plus);
        hasNews = true;
    }

    private <T> void remember(Deque<T> latest, T entry) {
        if (latest.size() == REMEMBERED) {
            latest.removeFirst();
        }
        latest.addLast(entry);
        hasNews = true;
    }

    /** What a term numbers, for each application. */
    enum Series {
        RUNS,
        ITEMS,
        CALLS
    }
}
