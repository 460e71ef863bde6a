package org.orrery.protocol.history;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.mission.Reject;
import org.orrery.protocol.mission.Score;
import org.orrery.protocol.mission.Serial;
import org.orrery.protocol.mission.Serials;

/**
 * All that one term of one mapper has decided in one mission. Nobody else writes it, so two sides
 * of a partition never conflict: a mission's state is the union of its logbooks, and an item that
 * is settled in two of them is a duplicate. One new version commits a whole run.
 *
 * @param author the term
 * @param version rises with each change
 * @param accounts by application
 * @param turnover by buffer
 * @param booked the runs that are over for good, and the items of those that were committed
 * @param released the items of the lots that nodes may delete
 * @param adoptions the commits of what another term had begun
 * @param rejects the latest
 * @param triggers names the latest requests for an event, so that a repeated one raises none
 * @param peakBytes the most that the buffers have held together
 */
public record Logbook(
        String mission,
        String author,
        long version,
        Map<String, Account> accounts,
        Map<String, Turnover> turnover,
        Serials booked,
        Serials released,
        List<Adoption> adoptions,
        List<Reject> rejects,
        List<String> triggers,
        long peakBytes,
        @Nullable String warrant)
        implements Warranted {
    public Logbook {
        accounts = Map.copyOf(accounts);
        turnover = Map.copyOf(turnover);
        adoptions = List.copyOf(adoptions);
        rejects = List.copyOf(rejects);
        triggers = List.copyOf(triggers);
    }

    @Override
    public String key() {
        return "logbook/" + mission + "/" + author;
    }

    @Override
    public boolean supersedes(Fact known) {
        return version > ((Logbook) known).version;
    }

    @Override
    public Logbook under(@Nullable String seal) {
        return new Logbook(
                mission, author, version, accounts, turnover, booked, released, adoptions, rejects,
                triggers, peakBytes, seal);
    }

    /** That of an application. */
    public Account account(String application) {
        return accounts.getOrDefault(application, Account.NONE);
    }

    /**
     * One application's part.
     *
     * @param settled the items that it has committed, set aside or missed
     * @param calls the events that were raised for it
     * @param answered those whose runs are over
     */
    public record Account(Serials settled, Serials calls, Serials answered, Score score) {
        public static final Account NONE =
                new Account(Serials.NONE, Serials.NONE, Serials.NONE, Score.NONE);

        /** This account and another. */
        public Account plus(Account other) {
            return new Account(
                    settled.plus(other.settled),
                    calls.plus(other.calls),
                    answered.plus(other.answered),
                    score.plus(other.score));
        }
    }

    /**
     * One buffer's part.
     *
     * @param left the items that are no longer in it
     * @param dropped how many of those some reader had yet to read
     */
    public record Turnover(Serials left, long dropped) {
        public static final Turnover NONE = new Turnover(Serials.NONE, 0);

        /** This turnover and another. */
        public Turnover plus(Turnover other) {
            return new Turnover(left.plus(other.left), dropped + other.dropped);
        }
    }

    /**
     * A commit that the earlier term may have made as well, just before it fell. It is scored
     * apart, so that it counts once if that comes to light.
     *
     * @param token its lot, or its run if it made none
     */
    public record Adoption(String application, Serial token, Score score) {}
}
