package org.orrery.engine.mapper;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import org.orrery.api.model.TaskId;
import org.orrery.planning.Problem;
import org.orrery.planning.Schedule;
import org.orrery.planning.Vertex;

/** Says why a plan puts a task where it does, by the figures that the scheduler was given. */
final class Grounds {
    /** Nodes whose refusals are given. */
    private static final int REFUSALS_NAMED = 3;

    private Grounds() {}

    static String of(Schedule schedule, String scheduler, TaskId task) {
        Problem problem = schedule.problem();
        Vertex vertex = problem.vertex(task);
        Schedule.Slot slot = vertex == null ? null : schedule.slot(vertex);
        if (vertex == null || slot == null) {
            return scheduler + " placed it there";
        }
        List<String> refusals = new ArrayList<>();
        List<Schedule.Slot> others = new ArrayList<>();
        for (int node = 0; node < problem.nodes().size(); node++) {
            String id = problem.nodes().get(node).id();
            Schedule.Slot other =
                    node == slot.node() ? null : schedule.earliest(vertex, slot.mode(), node);
            if (other != null) {
                others.add(other);
            }
            problem.refusal(vertex, slot.mode(), node)
                    .ifPresent(reason -> refusals.add(id + ": " + reason));
        }
        StringJoiner text = new StringJoiner("; ");
        text.add(scheduler + " expected it to end there in " + seconds(slot.finish()));
        text.add(
                others.stream()
                        .min(Comparator.comparingDouble(Schedule.Slot::finish))
                        .map(
                                next ->
                                        "next best beside the rest of the plan was "
                                                + problem.nodes().get(next.node()).id()
                                                + ", in "
                                                + seconds(next.finish()))
                        .orElse("no other node could take it"));
        refusals.stream().limit(REFUSALS_NAMED).forEach(text::add);
        return text.toString();
    }

    static String seconds(double seconds) {
        return Math.round(seconds * 10) / 10.0 + " s";
    }
}
