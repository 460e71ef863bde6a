package org.orrery.engine.mapper;

import java.util.List;
import java.util.Optional;
import org.orrery.engine.history.Feed;
import org.orrery.engine.history.History;
import org.orrery.engine.history.MissionFacts;
import org.orrery.engine.membership.Charter;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.history.Page;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.message.Briefing;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.message.Term;

/** The mapper's exchange of histories with one boot of one node. */
final class Correspondence {
    /** So many are acknowledged at once, since every report repeats them until then. */
    private static final int MANY_FACTS = 16;

    /** Routine news waits this long for more, so that a busy job costs few briefings. */
    private final long spacingNanos;

    /** How long a node may take to show that it has a page, before that is sent again. */
    private final long resendNanos;

    private final String node;
    private final long boot;
    private final Feed feed;
    private long read;
    private long synced;
    private boolean isCurrent;
    private boolean owesAnswer;
    private boolean isUrgent = true;
    private Page told = Page.NONE;
    private long toldAtNanos;

    /**
     * Only a candidate, which may have to take over, needs more than jobs' records, missions and
     * rollouts.
     */
    Correspondence(History history, String node, long boot, Charter charter) {
        boolean isCandidate = charter.isCandidate(node);
        this.spacingNanos = charter.period().toNanos() / 15;
        this.resendNanos = charter.period().toNanos() / 2;
        this.node = node;
        this.boot = boot;
        this.feed =
                new Feed(
                        history,
                        this,
                        fact ->
                                isCandidate
                                        || fact instanceof JobRecord
                                        || fact instanceof Rollout
                                        || MissionFacts.concerns(fact));
    }

    /** Takes in a report, and returns the facts that follow on those before. */
    List<Fact> take(Report report) {
        Page news = report.news();
        isUrgent |= !told.isLast() && report.read() > feed.acknowledged();
        feed.acknowledge(report.read());
        synced = report.synced();
        List<Fact> facts = List.of();
        if (news.continues(read)) {
            facts = news.facts();
            read = news.through();
            isUrgent |= !news.isLast() || facts.size() >= MANY_FACTS;
        }
        isCurrent = news.isLast() && news.after() <= read;
        owesAnswer |= !isCurrent || !news.facts().isEmpty();
        return facts;
    }

    /** Whether the mapper knows all that the node knew when it wrote its last report. */
    boolean isCurrent() {
        return isCurrent;
    }

    /**
     * How much of the mapper's history the node has read, as far as that would outlast a power cut.
     */
    long syncedByNode() {
        return synced == feed.acknowledged() ? feed.reached() : synced;
    }

    /** A user is waiting for the node to learn what is new. */
    void hurry() {
        isUrgent = true;
    }

    /** The briefing that is due, if any. */
    Optional<Briefing> briefing(Term term, long historyEnd, long nowNanos) {
        long quiet = nowNanos - toldAtNanos;
        boolean hasNews = feed.hasNews();
        boolean hasMore = hasNews && told.isLast() && historyEnd > told.through();
        if (!isUrgent
                && !((owesAnswer || hasMore) && quiet >= spacingNanos)
                && !(hasNews && quiet >= resendNanos)) {
            return Optional.empty();
        }
        isUrgent = false;
        owesAnswer = false;
        told = feed.page(nowNanos);
        toldAtNanos = nowNanos;
        return Optional.of(new Briefing(term, node, boot, read, told));
    }
}
