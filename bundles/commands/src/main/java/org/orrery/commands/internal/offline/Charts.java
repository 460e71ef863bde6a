package org.orrery.commands.internal.offline;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Task;
import org.orrery.api.plan.Placement;
import org.orrery.commands.internal.base.Text;
import org.orrery.dashboard.Chart;
import org.orrery.planning.Problem;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.model.Haul;
import org.orrery.simulator.MissionSimulation;
import org.orrery.simulator.Simulation;

/** The charts of what commands have planned or simulated. */
final class Charts {
    /** A page with more would be slow to open, and its bars too thin to see. */
    private static final int MAX_MISSION_RUNS = 50_000;

    private Charts() {}

    static Chart of(JobView job, Simulation simulation, String scheduler) {
        return Chart.of(job, Chart.Kind.SIMULATION, remarks(scheduler, simulation.events()));
    }

    /** Each transfer starts as soon as its file is made, as plans assume. */
    static Chart of(Job job, Blueprint blueprint, String scheduler) {
        Problem problem = blueprint.problem();
        Map<String, Placement> placements =
                blueprint.plan().placements().stream()
                        .collect(Collectors.toMap(each -> each.task().task(), each -> each));
        Map<String, Integer> places = new HashMap<>();
        List<Chart.Task> tasks = new ArrayList<>();
        for (Task task : job.tasks()) {
            Placement own = requireNonNull(placements.get(task.id()));
            Map<String, Long> bytesByMaker =
                    task.inputs().stream()
                            .collect(
                                    Collectors.groupingBy(
                                            Input::from, Collectors.summingLong(Input::bytes)));
            Map<String, Haul> hauls = new TreeMap<>();
            bytesByMaker.forEach(
                    (input, bytes) -> {
                        Placement maker = requireNonNull(placements.get(input));
                        if (bytes > 0 && !maker.node().equals(own.node())) {
                            double seconds =
                                    problem.rates()
                                            .transferSeconds(
                                                    bytes,
                                                    problem.nodeNumber(maker.node()),
                                                    problem.nodeNumber(own.node()));
                            hauls.merge(
                                    maker.node(),
                                    new Haul(
                                            maker.node(),
                                            bytes,
                                            maker.finish(),
                                            maker.finish() + seconds),
                                    Haul::plus);
                        }
                    });
            tasks.add(
                    new Chart.Task(
                            task.id(),
                            TaskView.State.DONE,
                            null,
                            task.predecessors().stream()
                                    .map(input -> requireNonNull(places.get(input)))
                                    .toList(),
                            null,
                            List.of(
                                    new Chart.Run(
                                            own.nodes(),
                                            own.start(),
                                            own.finish(),
                                            Chart.Fate.COUNTED,
                                            List.copyOf(hauls.values())))));
            places.put(task.id(), places.size());
        }
        return Chart.of(
                job.name(),
                Chart.Kind.PLAN,
                JobState.DONE,
                blueprint.plan().makespan(),
                job.deadlineSeconds(),
                remarks(scheduler, List.of()),
                tasks);
    }

    static Chart of(SimulatedMission mission, MissionSimulation simulation) {
        List<String> remarks = new ArrayList<>(remarks(mission.scheduler(), simulation.events()));
        mission.applications()
                .forEach(
                        each ->
                                remarks.add(
                                        "%s: %s, the slowest in %s, and %s"
                                                .formatted(
                                                        each.id(),
                                                        Text.count(each.runs(), "run"),
                                                        Text.seconds(each.worstResponseSeconds()),
                                                        Text.count(
                                                                each.missedDeadlines(),
                                                                "missed deadline"))));
        if (simulation.runs().size() > MAX_MISSION_RUNS) {
            remarks.add(
                    "only the first "
                            + MAX_MISSION_RUNS
                            + " of "
                            + simulation.runs().size()
                            + " attempts are shown");
        }
        List<Chart.Task> tasks =
                simulation.runs().stream()
                        .limit(MAX_MISSION_RUNS)
                        .map(
                                run ->
                                        task(
                                                run,
                                                run.accepted()
                                                        ? Chart.Fate.COUNTED
                                                        : run.finish() >= mission.seconds()
                                                                ? Chart.Fate.RUNNING
                                                                : Chart.Fate.UNUSED))
                        .toList();
        return Chart.of(
                mission.name(),
                Chart.Kind.MISSION,
                JobState.DONE,
                mission.seconds(),
                null,
                remarks,
                tasks);
    }

    private static Chart.Task task(Simulation.Run run, Chart.Fate fate) {
        TaskView.State state =
                switch (fate) {
                    case COUNTED -> TaskView.State.DONE;
                    case RUNNING -> TaskView.State.RUNNING;
                    case FAILED, LOST, UNUSED -> TaskView.State.CANCELLED;
                };
        return new Chart.Task(
                run.task(),
                state,
                null,
                List.of(),
                null,
                List.of(
                        new Chart.Run(
                                List.of(run.node()), run.start(), run.finish(), fate, List.of())));
    }

    private static List<String> remarks(String scheduler, List<Simulation.Event> events) {
        return Stream.concat(
                        Stream.of("planned by " + scheduler),
                        events.stream()
                                .map(
                                        event ->
                                                "at "
                                                        + Text.seconds(event.seconds())
                                                        + ", "
                                                        + event.text()))
                .toList();
    }
}
