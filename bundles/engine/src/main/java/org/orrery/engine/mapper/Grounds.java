package org.orrery.engine.mapper;

import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.orrery.api.model.TaskId;
import org.orrery.planning.Formation;
import org.orrery.planning.Problem;
import org.orrery.planning.Schedule;
import org.orrery.planning.Slot;
import org.orrery.planning.Vertex;

/** Says why a plan puts a task where it does, by the figures that the scheduler was given. */
final class Grounds {
    /** Nodes whose refusals are given. */
    private static final int REFUSALS_NAMED = 3;

    private Grounds() {}

    static String of(Schedule schedule, String scheduler, TaskId task) {
        Problem problem = schedule.problem();
        Vertex vertex = problem.vertex(task);
        Slot slot = vertex == null ? null : schedule.slot(vertex);
        if (vertex == null || slot == null) {
            return scheduler + " placed it there";
        }
        Formation formation = problem.formation(vertex, slot.mode(), slot.nodes()).orElseThrow();
        StringJoiner text = new StringJoiner("; ");
        text.add(scheduler + " expected it to end there in " + seconds(slot.finish()));
        if (slot.nodes().size() == 1) {
            text.add(
                    IntStream.range(0, problem.nodes().size())
                            .filter(node -> node != slot.node())
                            .boxed()
                            .flatMap(
                                    node ->
                                            Stream.ofNullable(
                                                    schedule.earliestOn(
                                                            vertex, slot.mode(), List.of(node), 0)))
                            .min(Comparator.comparingDouble(Slot::finish))
                            .map(
                                    next ->
                                            "next best beside the rest of the plan was "
                                                    + problem.nodes().get(next.node()).id()
                                                    + ", in "
                                                    + seconds(next.finish()))
                            .orElse("no other node could take it"));
        }
        IntStream.range(0, problem.nodes().size())
                .boxed()
                .flatMap(
                        node ->
                                problem
                                        .refusal(vertex, formation, 0, node)
                                        .map(
                                                reason ->
                                                        problem.nodes().get(node).id()
                                                                + ": "
                                                                + reason)
                                        .stream())
                .limit(REFUSALS_NAMED)
                .forEach(text::add);
        return text.toString();
    }

    static String seconds(double seconds) {
        return Math.round(seconds * 10) / 10.0 + " s";
    }
}
