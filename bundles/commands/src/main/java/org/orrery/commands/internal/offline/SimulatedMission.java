package org.orrery.commands.internal.offline;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.model.Job;
import org.orrery.api.model.Node;
import org.orrery.api.plan.Scheduler;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.options.PackedJob;
import org.orrery.commands.internal.text.MissionReports;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.formats.files.kinds.MissionFile;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.simulator.MissionSimulation;
import org.orrery.simulator.Simulation;

/**
 * What {@code simulate} says of a mission.
 *
 * @param seconds of virtual time
 * @param throughputBytesPerSecond of the sensors' items, as the first application to read each
 *     buffer commits them
 */
record SimulatedMission(
        String name,
        String scheduler,
        long seed,
        double seconds,
        double ingressBytesPerSecond,
        double throughputBytesPerSecond,
        long peakBufferBytes,
        List<MissionView.ApplicationView> applications,
        List<MissionView.BufferView> buffers,
        List<Simulation.Event> events,
        List<String> remarks) {
    /** The simulator keeps the truth about each. */
    private static final int MAX_ITEMS = 200_000;

    /**
     * Refuses what cannot be simulated, and returns the simulation, which may then run on any
     * thread.
     */
    static Prepared prepare(Path path, MissionFile file, Stage stage) throws BadInput, IOException {
        file.requireNodes(stage.network().nodes().stream().map(Node::id).toList());
        for (JobFile job : file.jobs().values()) {
            stage.requirePlaceable(job);
        }
        double items = MissionSimulation.items(file.mission(), file.mockup());
        if (items > MAX_ITEMS) {
            throw new BadInput(
                    String.format(
                            Locale.ROOT,
                            "%s: its sensors would deliver %,.0f items, and %,d can be simulated; lower the rate or the duration",
                            path,
                            items,
                            MAX_ITEMS));
        }
        Map<String, Job> jobs = PackedJob.jobs(PackedJob.of(file));
        Map.Entry<String, Scheduler> scheduler = Map.entry(stage.scheduler(), stage.planner());
        Map<String, DurationEstimator> estimators = stage.estimators();
        return () ->
                of(
                        MissionSimulation.of(
                                file.mission(),
                                jobs,
                                file.mockup(),
                                stage.network(),
                                stage.weather(),
                                scheduler,
                                estimators,
                                stage.seed()),
                        file,
                        stage);
    }

    private static Flight of(MissionSimulation simulation, MissionFile file, Stage stage)
            throws Failure {
        MissionView view = simulation.mission();
        if (view == null) {
            throw Failure.failed(
                    "when the time is up, no mapper can say how the mission has gone; let the faults end earlier");
        }
        SimulatedMission summary =
                new SimulatedMission(
                        view.name(),
                        stage.scheduler(),
                        stage.seed(),
                        file.mockup().durationSeconds(),
                        simulation.ingressBytesPerSecond(),
                        simulation.throughputBytesPerSecond(),
                        view.peakBufferBytes(),
                        view.applications(),
                        view.buffers(),
                        simulation.events(),
                        view.problems());
        return new Flight(summary, simulation);
    }

    String text() {
        StringJoiner parts =
                new StringJoiner("\n\n").add(MissionReports.tables(applications, buffers));
        if (!events.isEmpty()) {
            parts.add(Simulate.timeline(events));
        }
        if (!remarks.isEmpty()) {
            parts.add(String.join("\n", remarks));
        }
        return parts.add(
                        "throughput %s/s of %s/s, and buffers of %s at their peak, in %s with %s"
                                .formatted(
                                        Text.bytes(Math.round(throughputBytesPerSecond)),
                                        Text.bytes(Math.round(ingressBytesPerSecond)),
                                        Text.bytes(peakBufferBytes),
                                        Text.seconds(seconds),
                                        scheduler))
                .toString();
    }

    /** A simulation that is yet to run. */
    interface Prepared {
        Flight fly() throws Failure;
    }

    /** One that has run. */
    record Flight(SimulatedMission summary, MissionSimulation simulation) {}
}
