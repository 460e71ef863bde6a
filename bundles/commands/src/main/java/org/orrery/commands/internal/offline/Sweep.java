package org.orrery.commands.internal.offline;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.client.Errands;
import org.orrery.protocol.cluster.MissionView.ApplicationView;

/** What {@code simulate} says of a mission for each value of one parameter. */
record Sweep(String parameter, List<Point> points) {
    /** Runs simulations, by the value that each stands for, on all the machine's cores. */
    static Sweep of(String parameter, Map<String, SimulatedMission.Prepared> simulations)
            throws IOException, InterruptedException {
        ExecutorService cores = Executors.newWorkStealingPool();
        try {
            Map<String, Future<SimulatedMission>> underWay = new LinkedHashMap<>();
            simulations.forEach(
                    (value, simulation) -> {
                        FutureTask<SimulatedMission> task =
                                new FutureTask<>(() -> simulation.fly().summary());
                        underWay.put(value, task);
                        cores.execute(task);
                    });
            List<Point> points = new ArrayList<>();
            for (Map.Entry<String, Future<SimulatedMission>> each : underWay.entrySet()) {
                points.add(new Point(each.getKey(), Errands.await(each.getValue())));
            }
            return new Sweep(parameter, points);
        } finally {
            cores.shutdownNow();
        }
    }

    String text() {
        return Text.table(
                Stream.concat(
                                Stream.of(
                                        parameter,
                                        "THROUGHPUT",
                                        "PEAK BUFFERS",
                                        "PREEMPTED",
                                        "MISSED"),
                                points.get(0).mission().applications().stream()
                                        .map(each -> "WORST OF " + each.id()))
                        .toList(),
                points.stream().map(Point::cells));
    }

    record Point(String value, SimulatedMission mission) {
        List<String> cells() {
            List<ApplicationView> applications = mission.applications();
            return Stream.concat(
                            Stream.of(
                                    value,
                                    Text.bytes(Math.round(mission.throughputBytesPerSecond()))
                                            + "/s",
                                    Text.bytes(mission.peakBufferBytes()),
                                    Long.toString(
                                            applications.stream()
                                                    .mapToLong(ApplicationView::preemptions)
                                                    .sum()),
                                    Long.toString(
                                            applications.stream()
                                                    .mapToLong(ApplicationView::missedDeadlines)
                                                    .sum())),
                            applications.stream()
                                    .map(
                                            each ->
                                                    each.runs() == 0
                                                            ? "-"
                                                            : Text.seconds(
                                                                    each.worstResponseSeconds())))
                    .toList();
        }
    }
}
