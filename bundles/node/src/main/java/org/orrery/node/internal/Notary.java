package org.orrery.node.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.orrery.api.history.Attempt;
import org.orrery.api.history.Checkpoint;
import org.orrery.api.history.Delivered;
import org.orrery.api.history.Fact;
import org.orrery.api.history.Holding;
import org.orrery.api.history.JobRecord;
import org.orrery.api.history.Logbook;
import org.orrery.api.history.Lot;
import org.orrery.api.history.MissionRecord;
import org.orrery.api.history.Page;
import org.orrery.api.message.AssignmentMap;
import org.orrery.api.message.Briefing;
import org.orrery.api.message.Message;
import org.orrery.api.message.Report;
import org.orrery.formats.wire.Json;
import org.orrery.formats.wire.MessageCodec;
import org.orrery.security.Seal;

/**
 * Keeps workers from putting words into a mapper's mouth. A new mapper takes jobs and missions from
 * any node's history, since a worker may hold their only copy. So each record leaves a mapper with
 * a warrant, under a key that only candidates have, and comes back from a worker only with that.
 */
final class Notary {
    private final Seal seal;
    private final Predicate<String> isCandidate;
    private final Drops drops;

    Notary(Seal seal, Predicate<String> isCandidate, Drops drops) {
        this.seal = seal;
        this.isCandidate = isCandidate;
        this.drops = drops;
    }

    /** A mapper's message, with a warrant on each record in it. */
    Message vouchFor(Message message) {
        if (message instanceof Briefing briefing) {
            Page news = briefing.news();
            List<Fact> facts =
                    news.facts().stream().map(fact -> under(fact, warrantFor(fact))).toList();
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
    Report vet(Report report) {
        List<Fact> facts = new ArrayList<>();
        for (Fact fact : report.news().facts()) {
            if (isCandidate.test(report.sender()) || mayTell(report.sender(), fact)) {
                facts.add(under(fact, null));
            } else {
                drops.forbidden(MessageCodec.topic(report), "a worker has no say in " + fact.key());
            }
        }
        return report.with(report.news().with(facts));
    }

    private boolean mayTell(String worker, Fact fact) {
        if (fact instanceof JobRecord job) {
            return isWarrant(job.warrant(), fact);
        }
        if (fact instanceof MissionRecord mission) {
            return isWarrant(mission.warrant(), fact);
        }
        if (fact instanceof Attempt attempt) {
            return attempt.node().equals(worker);
        }
        return fact instanceof Holding
                || fact instanceof Checkpoint
                || fact instanceof Lot
                || fact instanceof Logbook
                || fact instanceof Delivered;
    }

    private boolean isWarrant(@Nullable String shown, Fact fact) {
        return shown != null
                && MessageDigest.isEqual(
                        shown.getBytes(UTF_8), requireNonNull(warrantFor(fact)).getBytes(UTF_8));
    }

    private @Nullable String warrantFor(Fact fact) {
        if (fact instanceof JobRecord job) {
            return seal.tagOf(fact.key(), Json.bytes(job.atAge(0).under(null)));
        }
        return fact instanceof MissionRecord mission
                ? seal.tagOf(fact.key(), Json.bytes(mission.under(null)))
                : null;
    }

    private static Fact under(Fact fact, @Nullable String warrant) {
        if (fact instanceof JobRecord job) {
            return job.under(warrant);
        }
        return fact instanceof MissionRecord mission ? mission.under(warrant) : fact;
    }
}
