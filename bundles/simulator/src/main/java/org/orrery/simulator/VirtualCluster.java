package org.orrery.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.orrery.api.adapter.Launch;
import org.orrery.api.cluster.ClusterView;
import org.orrery.api.cluster.JobView;
import org.orrery.api.message.AssignmentMap;
import org.orrery.api.message.Handover;
import org.orrery.api.message.Message;
import org.orrery.api.message.Report;
import org.orrery.api.message.Term;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.engine.mapper.Mapper;
import org.orrery.engine.mapper.MapperEffect;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.engine.mapper.MapperSettings;
import org.orrery.planning.Rates;

/**
 * A mapper and an executor for each node of a network, with no threads, files or sockets. The same
 * seed and the same calls give the same run. The first node is the mapper's.
 */
public final class VirtualCluster {
    static final Duration TICK = Duration.ofMillis(100);
    private static final MapperSettings SETTINGS =
            new MapperSettings(
                    Duration.ofSeconds(5), Duration.ofSeconds(15), Duration.ofSeconds(1), 1e8);

    private final Timetable timetable = new Timetable();
    private final Map<String, VirtualNode> nodes = new LinkedHashMap<>();
    private final Map<Digest, Job> definitions = new HashMap<>();
    private final List<Trial> trials = new ArrayList<>();
    private final Map<String, Scheduler> schedulers;
    private final Network network;
    private final Rates rates;
    private final Programs programs;
    private final SplittableRandom random;
    private final Mapper mapper;
    private Radio radio = Radio.PERFECT;
    private int mapsPublished;

    /**
     * Boots every node.
     *
     * @param schedulers the installed ones, by name, among them {@code scheduler}
     */
    public VirtualCluster(
            Network network,
            Map<String, Scheduler> schedulers,
            String scheduler,
            Programs programs,
            long seed) {
        this.network = network;
        this.rates = new Rates(network, SETTINGS.assumedBytesPerSecond());
        this.schedulers = schedulers;
        this.programs = programs;
        this.random = new SplittableRandom(seed);
        this.mapper =
                new Mapper(new Term(network.nodes().get(0).id(), 1), SETTINGS, scheduler, seed);
        for (Node node : network.nodes()) {
            nodes.put(node.id(), new VirtualNode(this, node, nodes.size(), network.links()));
        }
        nodes.values().forEach(VirtualNode::boot);
        tick();
    }

    /** Sets how messages fare from now on. */
    public void setRadio(Radio radio) {
        this.radio = radio;
    }

    /** Hands a job, with its files, to the mapper's node. */
    public void submit(String id, Job job) {
        Digest definition = Digest.of(id.getBytes(UTF_8));
        definitions.put(definition, job);
        VirtualNode origin = node(network.nodes().get(0).id());
        origin.store(new Content(definition, 0));
        job.files().values().forEach(origin::store);
        tell(new MapperEvent.JobSubmitted(id, job, definition));
    }

    /** Gives the mapper an event, as its host would. */
    public void tell(MapperEvent event) {
        step(List.of(event));
    }

    /** Lets time pass. */
    public void advance(Duration duration) {
        timetable.runFor(duration, () -> false);
    }

    /** Lets time pass until a job has ended, or for {@code limit} at most, and shows the job. */
    public JobView finish(String job, Duration limit) {
        timetable.runFor(
                limit,
                () ->
                        mapper.views()
                                .summary(job, timetable.nowNanos())
                                .orElseThrow()
                                .state()
                                .hasEnded());
        return job(job);
    }

    /** A job as a user would see it now. */
    public JobView job(String id) {
        return mapper.views().job(id, timetable.nowNanos()).orElseThrow();
    }

    /** The cluster as a user would see it now. */
    public ClusterView status() {
        return mapper.views()
                .cluster(List.copyOf(schedulers.keySet()), List.of(), timetable.nowNanos());
    }

    /** A node, to be crashed or cut off. */
    public VirtualNode node(String id) {
        return requireNonNull(nodes.get(id), id);
    }

    /** Every program that any node has started, in order: what really happened. */
    public List<Trial> trials() {
        return Collections.unmodifiableList(trials);
    }

    /** How many maps have been sent, repeats included. */
    public int mapsPublished() {
        return mapsPublished;
    }

    Timetable timetable() {
        return timetable;
    }

    Rates rates() {
        return rates;
    }

    Job definition(Digest digest) {
        return requireNonNull(definitions.get(digest));
    }

    Trial begin(String assignment, Node node, Launch launch, List<Digest> read) {
        Map<String, String> environment = launch.environment();
        TaskId id =
                new TaskId(
                        requireNonNull(environment.get("ORRERY_JOB")),
                        requireNonNull(environment.get("ORRERY_TASK")));
        Task task =
                definition(Digest.of(id.job().getBytes(UTF_8))).tasks().stream()
                        .filter(each -> each.id().equals(id.task()))
                        .findFirst()
                        .orElseThrow();
        int attempt = Integer.parseInt(environment.get("ORRERY_ATTEMPT"));
        Trial trial =
                new Trial(
                        assignment,
                        id,
                        node.id(),
                        read,
                        timetable.nowSeconds(),
                        programs.run(task, node, attempt));
        trials.add(trial);
        return trial;
    }

    void send(Message message) {
        if (message instanceof Report report) {
            deliver(() -> tell(new MapperEvent.ReportReceived(report)));
        } else if (message instanceof Handover handover) {
            deliver(
                    () ->
                            node(handover.to())
                                    .receive(new ExecutorEvent.HandoverReceived(handover)));
        } else if (message instanceof AssignmentMap map) {
            mapsPublished++;
            nodes.values()
                    .forEach(
                            node ->
                                    deliver(
                                            () ->
                                                    node.receive(
                                                            new ExecutorEvent.MapReceived(map))));
        }
    }

    private void deliver(Runnable arrival) {
        int copies =
                random.nextDouble() < radio.loss()
                        ? 0
                        : random.nextDouble() < radio.duplication() ? 2 : 1;
        for (int copy = 0; copy < copies; copy++) {
            timetable.after(random.nextDouble() * radio.longestDelaySeconds(), arrival);
        }
    }

    private void tick() {
        step(List.of());
        nodes.values().forEach(VirtualNode::tick);
        timetable.after(TICK.toNanos() / 1e9, this::tick);
    }

    private void step(List<MapperEvent> events) {
        for (MapperEffect effect : mapper.step(timetable.nowNanos(), events)) {
            if (effect instanceof MapperEffect.Publish publish) {
                send(publish.map());
            } else if (effect instanceof MapperEffect.RequestPlan request) {
                MapperEvent answer = plan(request);
                // Planning takes time too, in which the world moves on from the snapshot.
                timetable.after(
                        random.nextDouble() * radio.longestDelaySeconds(), () -> tell(answer));
            }
        }
    }

    private MapperEvent plan(MapperEffect.RequestPlan request) {
        List<Plan> proposals = new ArrayList<>();
        requireNonNull(schedulers.get(request.scheduler()))
                .plan(request.snapshot(), Duration.ZERO, proposals::add);
        return proposals.isEmpty()
                ? new MapperEvent.PlanningFailed("it proposed nothing")
                : new MapperEvent.PlanProposed(
                        request.snapshot(), proposals.get(proposals.size() - 1));
    }

    /**
     * How messages fare. Each is delayed at random, so they also overtake each other.
     *
     * @param loss the chance that one is lost
     * @param duplication the chance that one arrives twice
     */
    public record Radio(double loss, double duplication, double longestDelaySeconds) {
        public static final Radio PERFECT = new Radio(0, 0, 0);
    }
}
