package org.orrery.simulator.world;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Priority;
import org.orrery.formats.files.Mockup;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.mission.Application;
import org.orrery.protocol.mission.Buffer;
import org.orrery.protocol.mission.Buffer.WhenFull;
import org.orrery.protocol.mission.Mission;
import org.orrery.protocol.mission.Outlet;

/** A mission in a few words. Each call but the first two concerns the latest application. */
final class Draft {
    static final String NAME = "m";

    private final List<Buffer> buffers = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();

    Draft watch(String id, int limit, WhenFull whenFull, String... nodes) {
        buffers.add(new Buffer(id, "/" + id, null, List.of(nodes), limit, whenFull, 0));
        return this;
    }

    Draft buffer(String id, int limit, WhenFull whenFull) {
        buffers.add(new Buffer(id, null, null, List.of(), limit, whenFull, 0));
        return this;
    }

    Draft application(String id, Sketch... tasks) {
        parts.add(new Part(id, Sketch.job(NAME + "." + id, Priority.MEDIUM, null, tasks)));
        return this;
    }

    Draft reads(String buffer, int batch) {
        last().reads = buffer;
        last().batch = batch;
        return this;
    }

    Draft writes(String buffer) {
        last().writes = buffer;
        return this;
    }

    Draft deliversOn(String node) {
        last().outlet = new Outlet("/downlink", null, node);
        return this;
    }

    Draft after(int items) {
        last().start = new Application.Start(items, null, null);
        return this;
    }

    Draft every(double seconds) {
        last().start = new Application.Start(null, seconds, null);
        return this;
    }

    Draft on(String event) {
        last().start = new Application.Start(null, null, event);
        return this;
    }

    Draft parallel(int runs) {
        last().parallel = runs;
        return this;
    }

    Draft priority(Priority priority, Application.Raise... raises) {
        last().priority = priority;
        last().raises = List.of(raises);
        return this;
    }

    Draft deadline(double seconds) {
        last().deadline = seconds;
        return this;
    }

    Draft habit(boolean checkpoints, Map<String, Double> raises) {
        last().habit = new Mockup.Habit(null, null, checkpoints, raises);
        return this;
    }

    /** Ships a file of this size, which its tasks may name. */
    Draft ships(String path, long bytes) {
        last().job =
                last().job
                        .withFiles(
                                Map.of(path, new Content(Digest.of(path.getBytes(UTF_8)), bytes)));
        return this;
    }

    Mission mission() {
        return new Mission(
                NAME,
                null,
                buffers,
                parts.stream()
                        .map(
                                part ->
                                        new Application(
                                                part.id,
                                                part.reads,
                                                part.writes,
                                                part.start,
                                                part.batch,
                                                part.parallel,
                                                part.priority,
                                                part.raises,
                                                part.deadline,
                                                part.outlet))
                        .toList());
    }

    void startOn(VirtualCluster cluster) {
        cluster.missions()
                .start(
                        mission(),
                        parts.stream().collect(Collectors.toMap(part -> part.id, part -> part.job)),
                        new Mockup(
                                1,
                                0,
                                Map.of(),
                                parts.stream()
                                        .collect(
                                                Collectors.toMap(
                                                        part -> part.id, part -> part.habit))));
    }

    static MissionView.ApplicationView application(MissionView mission, String id) {
        return mission.applications().stream()
                .filter(each -> each.id().equals(id))
                .findAny()
                .orElseThrow();
    }

    /** The sensor's name for the item that a file descends from. */
    static String root(String fileName) {
        return fileName.split("@", 2)[0];
    }

    private Part last() {
        return parts.get(parts.size() - 1);
    }

    private static final class Part {
        final String id;
        Job job;
        String reads;
        String writes;
        Outlet outlet;
        Application.Start start = new Application.Start(1, null, null);
        int batch = Application.MAX_BATCH;
        int parallel = 1;
        Priority priority = Priority.MEDIUM;
        List<Application.Raise> raises = List.of();
        Double deadline;
        Mockup.Habit habit = Mockup.Habit.USUAL;

        Part(String id, Job job) {
            this.id = id;
            this.job = job;
        }
    }
}
