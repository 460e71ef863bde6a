package org.orrery.planning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Resources;

/**
 * Finds the nodes on which one formation of a task would finish first, beside what a schedule
 * holds.
 */
final class Search {
    private final Schedule schedule;
    private final Problem problem;
    private final Vertex vertex;
    private final Formation formation;
    private final Schedule.Choice choice;

    Search(Schedule schedule, Vertex vertex, Formation formation, Schedule.Choice choice) {
        this.schedule = schedule;
        this.problem = schedule.problem();
        this.vertex = vertex;
        this.formation = formation;
        this.choice = choice;
    }

    @Nullable Slot run() {
        return formation.width() == 1 ? alone() : together();
    }

    /** Tactical Jupiter's equations 2 and 3. */
    private @Nullable Slot alone() {
        int best = -1;
        double bestStart = 0;
        double bestFinish = Double.POSITIVE_INFINITY;
        for (Candidate each : candidates(0)) {
            double start = each.earliestStart(0, each.seconds);
            double finish = start + each.seconds;
            if (finish < bestFinish
                    || (finish == bestFinish
                            && best >= 0
                            && choice.reluctance(each.node) < choice.reluctance(best))) {
                best = each.node;
                bestStart = start;
                bestFinish = finish;
            }
        }
        return best < 0
                ? null
                : new Slot(vertex, formation.mode(), List.of(best), bestStart, bestFinish);
    }

    /** A gang is as slow as its slowest member, so each member's time is tried as the gang's. */
    private @Nullable Slot together() {
        Mode mode = vertex.mode(formation.mode());
        int fpgas = mode.hasFpga(0) ? formation.width() : mode.fpgas();
        List<Candidate> any = candidates(0);
        List<Candidate> withFpga = fpgas == 0 ? List.of() : candidates(formation.width() - 1);
        double[] times =
                Stream.concat(any.stream(), withFpga.stream())
                        .mapToDouble(each -> each.seconds)
                        .sorted()
                        .distinct()
                        .toArray();
        Slot best = null;
        for (double seconds : times) {
            if (best != null && seconds >= best.finish()) {
                break;
            }
            Slot slot = within(seconds, any, withFpga, fpgas);
            best = slot != null && (best == null || slot.finish() < best.finish()) ? slot : best;
        }
        return best;
    }

    /**
     * A node that could be an FPGA member could be a plain one too, so counting the two kinds is
     * enough.
     */
    private @Nullable Slot within(
            double seconds, List<Candidate> any, List<Candidate> withFpga, int fpgas) {
        double start = -1;
        double next = 0;
        while (next > start && Double.isFinite(next)) {
            start = next;
            next =
                    Math.max(
                            whenEnough(any, formation.width(), start, seconds),
                            whenEnough(withFpga, fpgas, start, seconds));
        }
        if (!Double.isFinite(next)) {
            return null;
        }
        List<Candidate> last = pick(withFpga, fpgas, List.of(), start, seconds);
        List<Candidate> members =
                Stream.concat(
                                pick(any, formation.width() - fpgas, last, start, seconds).stream(),
                                last.stream())
                        .toList();
        if (members.size() < formation.width()) {
            return null;
        }
        return new Slot(
                vertex,
                formation.mode(),
                members.stream().map(each -> each.node).toList(),
                start,
                start + members.stream().mapToDouble(each -> each.seconds).max().orElseThrow());
    }

    /** A time before which no {@code count} of the candidates can start together. */
    private static double whenEnough(
            List<Candidate> candidates, int count, double from, double seconds) {
        return count == 0
                ? from
                : candidates.stream()
                        .filter(each -> each.seconds <= seconds)
                        .mapToDouble(each -> each.earliestStart(from, seconds))
                        .sorted()
                        .skip(count - 1L)
                        .findFirst()
                        .orElse(Double.POSITIVE_INFINITY);
    }

    /** Idle nodes come first: one that is only expected to be free may not be. */
    private List<Candidate> pick(
            List<Candidate> candidates,
            int count,
            List<Candidate> taken,
            double start,
            double seconds) {
        return candidates.stream()
                .filter(
                        each ->
                                each.seconds <= seconds
                                        && each.earliestStart(start, seconds) <= start
                                        && taken.stream()
                                                .noneMatch(other -> other.node == each.node))
                .sorted(
                        Comparator.comparingDouble(
                                        (Candidate each) ->
                                                each.timeline.earliestStart(
                                                        0, seconds, each.demand))
                                .thenComparingDouble(each -> choice.reluctance(each.node)))
                .limit(count)
                .sorted(Comparator.comparingInt(each -> each.node))
                .toList();
    }

    private List<Candidate> candidates(int rank) {
        Resources demand = vertex.mode(formation.mode()).demandOf(rank);
        List<Candidate> candidates = new ArrayList<>();
        for (int node = 0; node < problem.nodes().size(); node++) {
            if (problem.refusal(vertex, formation, rank, node).isEmpty()) {
                Candidate candidate =
                        new Candidate(
                                node,
                                schedule.timeline(node),
                                demand,
                                schedule.readyAt(vertex, formation.mode(), node),
                                problem.seconds(vertex, formation, rank, node));
                if (choice.admits(node, demand, candidate.ready + candidate.seconds)) {
                    candidates.add(candidate);
                }
            }
        }
        return candidates;
    }

    private record Candidate(
            int node, Timeline timeline, Resources demand, double ready, double seconds) {
        double earliestStart(double from, double forSeconds) {
            return timeline.earliestStart(Math.max(from, ready), forSeconds, demand);
        }
    }
}
