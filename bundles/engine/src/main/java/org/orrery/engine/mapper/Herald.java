package org.orrery.engine.mapper;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.engine.history.History;
import org.orrery.engine.membership.Beat;
import org.orrery.engine.membership.Charter;
import org.orrery.protocol.message.Beacon;
import org.orrery.protocol.message.Briefing;
import org.orrery.protocol.message.MapVersion;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.message.Stamp;
import org.orrery.protocol.message.Term;

/** Shows nodes that the mapper lives and hears them, and keeps their histories up to date. */
final class Herald {
    private final Term term;
    private final Charter charter;
    private final History history;
    private final Membership membership;
    private final Map<String, Echo> echoes = new HashMap<>();
    private final Beat beat;
    private long serial;
    private @Nullable Long mutedUntilNanos;
    private boolean isDue = true;
    private boolean resigning;

    Herald(Term term, Charter charter, History history, Membership membership, long nowNanos) {
        this.term = term;
        this.charter = charter;
        this.history = history;
        this.membership = membership;
        this.beat = new Beat(charter, nowNanos);
    }

    /** Any report is echoed, whomever its node follows: that is how a better mapper is found. */
    void heard(Report report, long nowNanos) {
        Echo known = echoes.put(report.sender(), new Echo(report.stamp(), nowNanos));
        isDue |=
                known == null
                        || known.stamp().boot() != report.stamp().boot()
                        || report.follows() == null;
    }

    /** Asks a node whether it lives. It answers at once a beacon that does not echo it. */
    void probe(String node) {
        echoes.remove(node);
        isDue = true;
    }

    void hurry() {
        isDue = true;
    }

    Optional<Beacon> beacon(MapVersion map, long nowNanos) {
        if (isMuted(nowNanos)) {
            return Optional.empty();
        }
        if (!resigning && membership.shouldResign()) {
            resigning = true;
            isDue = true;
        }
        if (!isDue && !beat.isDue(nowNanos)) {
            return Optional.empty();
        }
        isDue = false;
        echoes.values()
                .removeIf(
                        echo ->
                                nowNanos - echo.heardAtNanos()
                                        > charter.longestPatience().toNanos());
        Map<String, Stamp> stamps = new HashMap<>();
        echoes.forEach((node, echo) -> stamps.put(node, echo.stamp()));
        return Optional.of(
                new Beacon(
                        ++serial,
                        beat.send(nowNanos),
                        map,
                        stamps,
                        membership.syncedByAll(),
                        resigning));
    }

    List<Briefing> briefings(long nowNanos) {
        return membership.present().stream()
                .flatMap(
                        node ->
                                node
                                        .correspondence()
                                        .briefing(term, history.end(), nowNanos)
                                        .stream())
                .toList();
    }

    /**
     * After a long pause its node will most likely end this term. One more beacon would depose the
     * heir too.
     */
    private boolean isMuted(long nowNanos) {
        if (membership.hearing().pausedForNanos() >= charter.lostAfter().toNanos()) {
            mutedUntilNanos = nowNanos + charter.pauseNanos();
        }
        return mutedUntilNanos != null && nowNanos - mutedUntilNanos < 0;
    }

    private record Echo(Stamp stamp, long heardAtNanos) {}
}
