package org.orrery.simulator;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.model.Job;
import org.orrery.api.model.Network;
import org.orrery.api.plan.Scheduler;
import org.orrery.engine.mapper.MapperSettings;
import org.orrery.formats.files.Mockup;
import org.orrery.formats.files.Weather;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.mission.Buffer;
import org.orrery.protocol.mission.Mission;
import org.orrery.protocol.model.Seconds;
import org.orrery.simulator.world.Programs;
import org.orrery.simulator.world.Setup;
import org.orrery.simulator.world.Tuning;
import org.orrery.simulator.world.VirtualCluster;

/**
 * What became of one mission on a simulated network, where its mockup stands in for sensors and
 * programs.
 *
 * @param mission as a user would see it at the end; null if no mapper was left that could tell
 * @param runs every attempt, in the order of their starts. Each is named by its job and its task,
 *     and counts if it ran to its end
 * @param events the faults, and what the cluster made of them
 */
public record MissionSimulation(
        @Nullable MissionView mission,
        double ingressBytesPerSecond,
        double throughputBytesPerSecond,
        List<Simulation.Run> runs,
        List<Simulation.Event> events) {
    private static final Duration START_LIMIT = Duration.ofMinutes(5);

    /**
     * Where nothing goes wrong there is nothing to detect, so reports and idle steps are this many
     * times rarer.
     */
    private static final int CALM_SLOWNESS = 5;

    /** How many items and detections a mockup's sensors deliver, all together. */
    public static double items(Mission mission, Mockup mockup) {
        return inlets(mission)
                .mapToDouble(
                        buffer ->
                                items(mockup, buffer)
                                        * (1
                                                + mockup
                                                        .sensor(buffer.id())
                                                        .detections()
                                                        .values()
                                                        .stream()
                                                        .mapToDouble(Double::doubleValue)
                                                        .sum()))
                .sum();
    }

    /**
     * Flies a mission for the time that its mockup gives.
     *
     * @param jobs by application
     * @param estimators by name. They are asked only if a node has load, since the guesses are true
     *     otherwise
     */
    public static MissionSimulation of(
            Mission mission,
            Map<String, Job> jobs,
            Mockup mockup,
            Network network,
            Weather weather,
            Map.Entry<String, Scheduler> scheduler,
            Map<String, DurationEstimator> estimators,
            long seed) {
        MapperSettings settings = Tuning.mapperOn(network, MapperSettings.STANDARD.reviewPeriod());
        boolean isPunctual =
                mission.applications().stream()
                        .anyMatch(each -> each.start().everySeconds() != null);
        VirtualCluster cluster =
                new VirtualCluster(
                        new Setup(
                                        network,
                                        Map.ofEntries(scheduler),
                                        scheduler.getKey(),
                                        Programs.AS_GUESSED,
                                        seed)
                                .estimating(weather.loads().isEmpty() ? Map.of() : estimators)
                                .with(
                                        new Tuning(
                                                settings,
                                                weather.equals(Weather.CALM) && !isPunctual
                                                        ? CALM_SLOWNESS
                                                        : 1,
                                                Integer.MAX_VALUE)));
        Climate.settle(cluster, weather, START_LIMIT);
        cluster.missions()
                .start(
                        new Mission(
                                mission.name(), null, mission.buffers(), mission.applications()),
                        jobs,
                        mockup);
        cluster.advanceUntil(cluster::hasAnswered, START_LIMIT);

        double origin = cluster.nowSeconds();
        Climate.scheduleFaults(cluster, weather);
        inlets(mission)
                .forEach(
                        buffer ->
                                cluster.missions()
                                        .feed(
                                                mission.name(),
                                                buffer,
                                                mockup.sensor(buffer.id()),
                                                (long) items(mockup, buffer)));
        cluster.advance(Seconds.of(mockup.durationSeconds()));

        MissionView view = cluster.missions().view(mission.name()).orElse(null);
        Map<String, List<String>> members = Simulation.members(cluster);
        return new MissionSimulation(
                view,
                inlets(mission)
                        .mapToDouble(buffer -> mockup.sensor(buffer.id()).bytesPerSecond())
                        .sum(),
                view == null ? 0 : bytesProcessed(mission, view) / mockup.durationSeconds(),
                cluster.trials().stream()
                        .map(
                                trial ->
                                        new Simulation.Run(
                                                trial.task().toString(),
                                                trial.node(),
                                                requireNonNull(members.get(trial.assignment())),
                                                null,
                                                Math.max(0, trial.start() - origin),
                                                Math.min(
                                                        trial.finish() - origin,
                                                        mockup.durationSeconds()),
                                                trial.hasSucceeded()))
                        .toList(),
                Climate.events(cluster, origin));
    }

    /**
     * Of each sensor's items, those that the first application to read its buffer has committed.
     */
    private static long bytesProcessed(Mission mission, MissionView view) {
        return inlets(mission)
                .flatMap(
                        buffer ->
                                view.applications().stream()
                                        .filter(each -> buffer.id().equals(each.reads()))
                                        .limit(1))
                .mapToLong(MissionView.ApplicationView::committedBytes)
                .sum();
    }

    private static Stream<Buffer> inlets(Mission mission) {
        return mission.buffers().stream().filter(Buffer::hasInlet);
    }

    private static double items(Mockup mockup, Buffer buffer) {
        return Math.ceil(mockup.durationSeconds() / mockup.sensor(buffer.id()).intervalSeconds());
    }
}
