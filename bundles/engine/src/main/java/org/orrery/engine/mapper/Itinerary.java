package org.orrery.engine.mapper;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.orrery.api.model.Member;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;
import org.orrery.protocol.cluster.EventLog;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.model.Seconds;

/**
 * Gives each waiting task its place in a plan that has been adopted, and notes which have moved.
 */
final class Itinerary {
    /** Nodes that the account of a re-map names on either side. */
    private static final int NODES_NAMED = 4;

    private final Ledger ledger;
    private final Annals annals;

    Itinerary(Ledger ledger, Annals annals) {
        this.ledger = ledger;
        this.annals = annals;
    }

    /**
     * Takes in a plan.
     *
     * @param originNanos when its snapshot was taken, which its times count from
     */
    void adopt(Plan plan, String scheduler, long originNanos, long nowNanos) {
        Map<JobRun, Moves> byJob = new LinkedHashMap<>();
        // The tasks of a large job share these.
        Map<List<String>, List<String>> nodeLists = new HashMap<>();
        for (Placement placement : plan.placements()) {
            TaskRun task = ledger.task(placement.task()).filter(TaskRun::isWaiting).orElse(null);
            if (task != null) {
                Moves moves =
                        byJob.computeIfAbsent(
                                task.job, job -> new Moves(ledger.ageSeconds(job, originNanos)));
                List<String> nodes = nodeLists.computeIfAbsent(placement.nodes(), List::copyOf);
                moves.add(formerNodes(task), nodes);
                task.planned =
                        new TaskView.Planned(
                                nodes,
                                Seconds.toMillisecond(moves.originSeconds + placement.start()),
                                Seconds.toMillisecond(moves.originSeconds + placement.finish()));
                task.leases.stream()
                        .filter(lease -> lease.carriesOut(placement))
                        .forEach(lease -> lease.planned = task.planned);
            }
        }
        byJob.forEach(
                (job, moves) -> {
                    // Until a job has begun, a better plan for it disturbs nothing.
                    if (moves.count > 0 && job.hasBegun) {
                        annals.note(
                                EventLog.Kind.REMAP,
                                job.id,
                                "%s moved %d %s of %s %s"
                                        .formatted(
                                                scheduler,
                                                moves.count,
                                                moves.count == 1 ? "task" : "tasks",
                                                job.id,
                                                moves.route()),
                                nowNanos);
                    }
                });
    }

    /** A new mapper knows nothing of the last one's plan, but for the attempts that came of it. */
    private static List<String> formerNodes(TaskRun task) {
        if (task.planned != null) {
            return task.planned.nodes();
        }
        return task.attempts.isEmpty()
                ? List.of()
                : task.attempts.get(task.attempts.size() - 1).members().stream()
                        .map(Member::node)
                        .toList();
    }

    private static String some(Set<String> nodes) {
        return nodes.size() > NODES_NAMED ? nodes.size() + " nodes" : String.join(", ", nodes);
    }

    /** What one plan changes for one job. */
    private static final class Moves {
        final double originSeconds;
        final Set<String> from = new TreeSet<>();
        final Set<String> to = new TreeSet<>();
        int count;

        Moves(double originSeconds) {
            this.originSeconds = originSeconds;
        }

        String route() {
            return from.equals(to)
                    ? "among " + some(from)
                    : "from " + some(from) + " to " + some(to);
        }

        void add(List<String> before, List<String> after) {
            // Replicas are placed one by one, so a plan may name only some of their nodes.
            if (!before.isEmpty() && !before.containsAll(after)) {
                count++;
                from.addAll(before);
                to.addAll(after);
            }
        }
    }
}
