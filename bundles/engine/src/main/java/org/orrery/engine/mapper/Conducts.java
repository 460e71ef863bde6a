package org.orrery.engine.mapper;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.orrery.engine.history.History;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Conduct;

/** Counts the votes that each node loses. One that loses again and again is set aside. */
final class Conducts {

    /**
     * Agreeing votes in a row that clear a lesser record. In a long mission every node has a stray
     * upset.
     */
    private static final int REDEEMING_VOTES = 100;

    private static final int REMEMBERED = 64;

    private final History history;
    private final Membership membership;
    private final Map<String, Integer> streaks = new HashMap<>();

    Conducts(History history, Membership membership) {
        this.history = history;
        this.membership = membership;
    }

    /**
     * Takes account of the vote that a task's accepted attempt won. A node cannot outvote itself.
     */
    void learn(TaskRun task, Attempt accepted, long nowNanos) {
        Tally tally = Tally.of(task, accepted);
        for (Attempt vote : tally.isOfOneNode() ? List.<Attempt>of() : tally.votes()) {
            if (vote.output() == null || !task.job.countedVotes.add(vote.assignment())) {
                continue;
            }
            Conduct known = of(vote.node());
            if (tally.isOutvoted(vote)) {
                strike(known, vote.assignment(), nowNanos);
            } else if (streaks.merge(vote.node(), 1, Integer::sum) >= REDEEMING_VOTES
                    && known.strikes() < Attendee.MAX_STRIKES) {
                restore(vote.node(), nowNanos);
            }
        }
    }

    void restore(String node, long nowNanos) {
        Conduct known = of(node);
        if (known.strikes() > 0) {
            record(new Conduct(node, 0, known.outvoted(), known.version() + 1), nowNanos);
        }
    }

    private void strike(Conduct known, String assignment, long nowNanos) {
        if (!known.outvoted().contains(assignment)) {
            streaks.remove(known.node());
            List<String> latest =
                    Stream.concat(Stream.of(assignment), known.outvoted().stream())
                            .limit(REMEMBERED)
                            .toList();
            record(
                    new Conduct(known.node(), known.strikes() + 1, latest, known.version() + 1),
                    nowNanos);
        }
    }

    private Conduct of(String node) {
        return history.find(Conduct.keyOf(node), Conduct.class)
                .orElseGet(() -> new Conduct(node, 0, List.of(), 0));
    }

    private void record(Conduct conduct, long nowNanos) {
        history.learn(conduct, null, nowNanos);
        membership.judge(conduct);
    }
}
