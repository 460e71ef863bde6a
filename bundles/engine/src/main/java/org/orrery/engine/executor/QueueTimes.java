package org.orrery.engine.executor;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.orrery.api.model.Node;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.model.Seconds;

/** Learns how long attempts wait in the queues of this node's annexes. */
final class QueueTimes {
    /** A wait of up to this is taken for the price of any hand-over, and the rest for a crowd. */
    private static final double LASTING_SECONDS = 5;

    /**
     * In this time, or that of the wait if it is longer, half of a crowd is taken to have gone.
     * Otherwise one bad hour would keep all work from an annex, and nothing would correct it.
     */
    private static final double HALF_LIFE_SECONDS = 600;

    /** The attempts that have yet to run, by assignment, oldest first. */
    private final Map<String, Wait> waits = new LinkedHashMap<>();

    private final Map<String, Learnt> learnt = new HashMap<>();

    void joined(Attempt attempt, long nowNanos) {
        waits.put(attempt.assignment(), new Wait(attempt.member().node(), nowNanos));
    }

    /** An attempt runs. The newest wait counts for as much as all those before it. */
    void served(String assignment, long nowNanos) {
        Wait wait = waits.remove(assignment);
        if (wait != null) {
            Learnt before = learnt.get(wait.annex);
            double seconds = wait.seconds(nowNanos);
            learnt.put(
                    wait.annex,
                    new Learnt(
                            before == null ? seconds : (before.at(nowNanos) + seconds) / 2,
                            nowNanos));
            waits.values().stream()
                    .filter(
                            other ->
                                    other.annex.equals(wait.annex)
                                            && other.sinceNanos - wait.sinceNanos < 0)
                    .forEach(other -> other.isOvertaken = true);
        }
    }

    /**
     * An attempt has ended. If it never ran, its wait would have been at least as long as it was.
     */
    void left(String assignment, long nowNanos) {
        Wait wait = waits.remove(assignment);
        if (wait != null && !wait.isOvertaken) {
            Learnt before = learnt.get(wait.annex);
            if (wait.seconds(nowNanos) > (before == null ? LASTING_SECONDS : before.at(nowNanos))) {
                learnt.put(wait.annex, new Learnt(wait.seconds(nowNanos), nowNanos));
            }
        }
    }

    /** How long an attempt would wait that joined now, by annex. */
    Map<String, Double> expected(List<Node> annexes, long nowNanos) {
        return annexes.stream()
                .collect(Collectors.toMap(Node::id, annex -> expected(annex, nowNanos)));
    }

    private double expected(Node annex, long nowNanos) {
        Learnt known = learnt.get(annex.id());
        return Seconds.toMillisecond(
                waits.values().stream()
                        .filter(wait -> wait.annex.equals(annex.id()) && !wait.isOvertaken)
                        .mapToDouble(wait -> wait.seconds(nowNanos))
                        .reduce(
                                known == null ? annex.queueSeconds() : known.at(nowNanos),
                                Math::max));
    }

    private static final class Wait {
        final String annex;
        final long sinceNanos;

        /** Whether a later attempt has run, so that this one's wait says nothing of the queue. */
        boolean isOvertaken;

        Wait(String annex, long sinceNanos) {
            this.annex = annex;
            this.sinceNanos = sinceNanos;
        }

        double seconds(long nowNanos) {
            return (nowNanos - sinceNanos) / 1e9;
        }
    }

    private record Learnt(double seconds, long atNanos) {
        double at(long nowNanos) {
            double lasting = Math.min(seconds, LASTING_SECONDS);
            double halvings = (nowNanos - atNanos) / 1e9 / Math.max(HALF_LIFE_SECONDS, seconds);
            return lasting + (seconds - lasting) * StrictMath.pow(0.5, halvings);
        }
    }
}
