package org.orrery.simulator.world;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Task;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.formats.files.Mockup;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.mission.Buffer;
import org.orrery.protocol.mission.Item;
import org.orrery.protocol.mission.Mission;
import org.orrery.protocol.mission.Modes;

/** The missions of a simulated cluster, as its users start, feed and watch them. */
public final class VirtualMissions {
    private final World world;
    private final Requests requests;
    private int triggers;

    VirtualMissions(World world, Requests requests) {
        this.world = world;
        this.requests = requests;
    }

    /**
     * Starts a mission, or changes the one of its name.
     *
     * @param jobs by application
     */
    public void start(Mission mission, Map<String, Job> jobs, Mockup mockup) {
        world.troupe.cast(mission.name(), mockup);
        Map<String, MissionRecord.Program> programs = new TreeMap<>();
        new TreeMap<>(jobs)
                .forEach(
                        (application, given) -> {
                            Job job = withOverhead(given, mockup.overheadSeconds());
                            Digest definition =
                                    world.definitions.entrySet().stream()
                                            .filter(known -> known.getValue().equals(job))
                                            .map(Map.Entry::getKey)
                                            .min(Comparator.comparing(Digest::hex))
                                            .orElseGet(
                                                    () ->
                                                            Digest.of(
                                                                    ("program "
                                                                                    + world
                                                                                            .definitions
                                                                                            .size())
                                                                            .getBytes(UTF_8)));
                            world.definitions.put(definition, job);
                            job.files()
                                    .values()
                                    .forEach(
                                            files ->
                                                    world.sizes.put(
                                                            VirtualDisk.whole(files.digest()),
                                                            files.bytes()));
                            programs.put(application, MissionRecord.Program.of(job, definition));
                        });
        requests.make(
                "start " + mission.name(),
                mapper -> {
                    if (mapper.node.disk.isFull) {
                        throw new Refusal(Refusal.Kind.UNAVAILABLE, "the disk is full");
                    }
                    programs.values().stream()
                            .flatMap(program -> program.assets(""))
                            .forEach(asset -> mapper.node.disk.putPinned(asset.digest()));
                    mapper.tell(new MapperEvent.MissionStarted(mission, programs));
                    mapper.missions().confirmed(mission.name(), mapper.node.clockNanos());
                });
    }

    /** Stops a mission, and may give up its items. */
    public void stop(String name, boolean discard) {
        requests.make(
                "stop " + name,
                mapper -> {
                    mapper.tell(new MapperEvent.MissionStopped(name, discard));
                    mapper.missions().confirmed(name, mapper.node.clockNanos());
                });
    }

    /** Raises an event. */
    public void trigger(String name, String event) {
        String request = "request-" + ++triggers;
        requests.make(
                "trigger " + event,
                mapper -> {
                    mapper.tell(new MapperEvent.Triggered(name, event, request));
                    mapper.missions().triggered(name, request, mapper.node.clockNanos());
                });
    }

    /** Has each run fail that is given such an item. */
    public void poison(Predicate<Item> test) {
        world.troupe.poison(test);
    }

    /**
     * Has a sensor deliver to a buffer from now on, the first item at once. Files go to each of the
     * buffer's nodes in turn, and a message to whichever listens, if any does.
     */
    public void feed(String mission, Buffer buffer, Mockup.Sensor sensor, long items) {
        feed(mission, buffer, sensor, 0, items);
        sensor.detections()
                .forEach(
                        (event, perInterval) -> {
                            // The seed alone decides when they come, so all schedulers meet the
                            // same detections.
                            SplittableRandom random = world.dice(mission, buffer.id(), event);
                            for (double at = random.nextExponential() / perInterval;
                                    at < items;
                                    at += random.nextExponential() / perInterval) {
                                world.timetable.after(
                                        at * sensor.intervalSeconds(),
                                        () -> trigger(mission, event));
                            }
                        });
    }

    /** A mission as a user would see it now, at the best-ranked mapper, if that can tell. */
    public Optional<MissionView> view(String name) {
        try {
            List<VirtualMapper> mappers = requests.mappers();
            return mappers.isEmpty()
                    ? Optional.empty()
                    : mappers.get(0).missions().all(mappers.get(0).node.clockNanos()).stream()
                            .filter(view -> view.name().equals(name))
                            .findAny();
        } catch (Refusal notNow) {
            return Optional.empty();
        }
    }

    private void feed(String mission, Buffer buffer, Mockup.Sensor sensor, long done, long items) {
        if (done == items) {
            return;
        }
        List<String> nodes =
                buffer.nodes().isEmpty() ? List.copyOf(world.nodes.keySet()) : buffer.nodes();
        Stream<String> takers =
                buffer.topic() != null
                        ? nodes.stream()
                                .filter(
                                        node ->
                                                world.node(node)
                                                        .folders()
                                                        .listens(mission, buffer.id()))
                        : Stream.of(
                                nodes.get(
                                        buffer.nodes().isEmpty()
                                                ? 0
                                                : (int) (done % nodes.size())));
        takers.forEach(
                node ->
                        world.node(node)
                                .folders()
                                .put(
                                        mission,
                                        buffer.id(),
                                        buffer.id() + (done + 1),
                                        sensor.itemBytes()));
        world.timetable.after(
                sensor.intervalSeconds(), () -> feed(mission, buffer, sensor, done + 1, items));
    }

    /** Schedulers are told of the overhead, as a real cluster's would learn it. */
    private static Job withOverhead(Job job, double seconds) {
        List<Task> tasks =
                job.tasks().stream()
                        .map(
                                task ->
                                        task.inputs().isEmpty() && seconds > 0
                                                ? task.with(
                                                        task.inputs(),
                                                        task.modes().stream()
                                                                .map(
                                                                        mode ->
                                                                                Modes.longerBy(
                                                                                        mode,
                                                                                        seconds))
                                                                .toList())
                                                : task)
                        .toList();
        return job.withTasks(tasks);
    }
}
