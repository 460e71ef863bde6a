package org.orrery.node.internal.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.orrery.formats.wire.Json;
import org.orrery.formats.wire.MessageCodec;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Checkpoint;
import org.orrery.protocol.history.Delivered;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.history.Page;
import org.orrery.protocol.history.Unknown;
import org.orrery.protocol.history.Warranted;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.message.Briefing;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.message.Report;
import org.orrery.security.Seal;

/**
 * Keeps workers from putting words into a mapper's mouth. A new mapper takes jobs and missions from
 * any node's history, since a worker may hold their only copy. So each record leaves a mapper with
 * a warrant, under a key that only candidates have, and comes back from a worker only with that.
 */
public final class Notary {
    private final Seal seal;
    private final Predicate<String> isCandidate;
    private final Drops drops;

    public Notary(Seal seal, Predicate<String> isCandidate, Drops drops) {
        this.seal = seal;
        this.isCandidate = isCandidate;
        this.drops = drops;
    }

    /** A mapper's message, with a warrant on each record in it. */
    public Message vouchFor(Message message) {
        if (message instanceof Briefing briefing) {
            Page news = briefing.news();
            List<Fact> facts =
                    news.facts().stream()
                            .map(
                                    fact ->
                                            fact instanceof Warranted record
                                                    ? record.under(warrantFor(record))
                                                    : fact)
                            .toList();
            return new Briefing(
                    briefing.term(),
                    briefing.to(),
                    briefing.boot(),
                    briefing.read(),
                    news.with(facts));
        }
        if (message instanceof AssignmentMap map) {
            List<AssignmentMap.Definition> jobs =
                    map.jobs().stream()
                            .map(
                                    each ->
                                            new AssignmentMap.Definition(
                                                    each.job().under(warrantFor(each.job())),
                                                    each.holders()))
                            .toList();
            return new AssignmentMap(
                    map.version(),
                    map.nodes(),
                    jobs,
                    map.assignments(),
                    map.copies(),
                    map.deliveries());
        }
        return message;
    }

    /** A report less the facts that are not its sender's to tell, and less all warrants. */
    public Report vet(Report report) {
        List<Fact> facts = new ArrayList<>();
        for (Fact fact : report.news().facts()) {
            if (isCandidate.test(report.sender())) {
                facts.add(bare(fact));
            } else if (mayTell(report.sender(), fact)) {
                // No warrant covers an age, and a great one would have a job's results deleted.
                facts.add(
                        bare(fact instanceof JobRecord job && !job.isOpen() ? job.atAge(0) : fact));
            } else {
                drops.forbidden(MessageCodec.topic(report), "a worker has no say in " + fact.key());
            }
        }
        return report.with(report.news().with(facts));
    }

    private boolean mayTell(String worker, Fact fact) {
        if (fact instanceof Warranted record) {
            return MessageDigest.isEqual(
                    String.valueOf(record.warrant()).getBytes(UTF_8),
                    warrantFor(record).getBytes(UTF_8));
        }
        if (fact instanceof Attempt attempt) {
            return attempt.node().equals(worker);
        }
        return fact instanceof Unknown
                || fact instanceof Holding
                || fact instanceof Checkpoint
                || fact instanceof Lot
                || fact instanceof Delivered;
    }

    private String warrantFor(Warranted record) {
        Warranted ageless = record instanceof JobRecord job ? job.atAge(0) : record;
        return seal.tagOf(record.key(), Json.canonical(ageless.under(null)));
    }

    private static Fact bare(Fact fact) {
        return fact instanceof Warranted record ? record.under(null) : fact;
    }
}
