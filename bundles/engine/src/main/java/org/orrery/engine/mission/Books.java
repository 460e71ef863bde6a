package org.orrery.engine.mission;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.orrery.protocol.history.Logbook;
import org.orrery.protocol.history.Logbook.Account;
import org.orrery.protocol.history.Logbook.Adoption;
import org.orrery.protocol.history.Logbook.Turnover;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.mission.Reject;
import org.orrery.protocol.mission.Score;
import org.orrery.protocol.mission.Serials;

/** The sum of some of a mission's logbooks. */
public final class Books {
    private final List<Logbook> logbooks;
    private final Map<String, Account> accounts = new HashMap<>();
    private final Map<String, Turnover> turnover = new HashMap<>();
    private Serials booked = Serials.NONE;

    /** Sums logbooks, which come in the order of their authors. */
    public Books(List<Logbook> logbooks) {
        this.logbooks = logbooks;
        for (Logbook logbook : logbooks) {
            logbook.accounts().forEach((id, account) -> accounts.merge(id, account, Account::plus));
            logbook.turnover().forEach((id, part) -> turnover.merge(id, part, Turnover::plus));
            booked = booked.plus(logbook.booked());
        }
    }

    /** How many items of these lots are in a buffer. */
    public long countIn(String buffer, List<Lot> lots) {
        Serials left = turnover(buffer).left();
        return lots.stream()
                .filter(
                        lot ->
                                buffer.equals(lot.buffer())
                                        && (lot.maker() == null || booked.contains(lot.id())))
                .mapToLong(
                        lot ->
                                lot.items().stream()
                                        .filter(item -> !left.contains(item.id()))
                                        .count())
                .sum();
    }

    /** The latest items to have been set aside by each term. */
    public List<Reject> rejects() {
        return logbooks.stream().flatMap(logbook -> logbook.rejects().stream()).toList();
    }

    Account account(String application) {
        return accounts.getOrDefault(application, Account.NONE);
    }

    Turnover turnover(String buffer) {
        return turnover.getOrDefault(buffer, Turnover.NONE);
    }

    Serials booked() {
        return booked;
    }

    long peakBytes() {
        return logbooks.stream().mapToLong(Logbook::peakBytes).max().orElse(0);
    }

    /** All that an application has done, with each commit once. */
    Score score(String application) {
        return adoptions(application, false).reduce(account(application).score(), Score::plus);
    }

    /**
     * How often an item was settled in one logbook that another has settled too, and not by the
     * same commit.
     */
    long duplicates(String application) {
        return logbooks.stream()
                        .mapToLong(logbook -> logbook.account(application).settled().size())
                        .sum()
                - account(application).settled().size()
                - adoptions(application, true).mapToLong(Score::committed).sum();
    }

    private Stream<Score> adoptions(String application, boolean areRepeats) {
        return logbooks.stream()
                .flatMap(
                        logbook ->
                                logbook.adoptions().stream()
                                        .filter(
                                                each ->
                                                        each.application().equals(application)
                                                                && isRepeat(each, logbook)
                                                                        == areRepeats)
                                        .map(Adoption::score));
    }

    /** The commit of the term that began the work counts, and failing that the first by author. */
    private boolean isRepeat(Adoption adoption, Logbook adopter) {
        return logbooks.stream()
                .anyMatch(
                        other ->
                                other.booked().contains(adoption.token())
                                        && (other.author().compareTo(adopter.author()) < 0
                                                || other.adoptions().stream()
                                                        .noneMatch(
                                                                each ->
                                                                        each.token()
                                                                                .equals(
                                                                                        adoption
                                                                                                .token()))));
    }
}
