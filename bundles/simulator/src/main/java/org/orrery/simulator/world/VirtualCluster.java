package org.orrery.simulator.world;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Node;
import org.orrery.api.model.Profile;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.formats.files.Weather;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.EventLog;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.protocol.cluster.Refusal;

/**
 * The engine that ships, on each node of a network, with no threads, files or sockets. The same
 * seed and the same calls give the same run.
 */
public final class VirtualCluster {

    private final World world;
    private final Requests requests;
    private final VirtualMissions missions;

    /** Boots every node. */
    public VirtualCluster(Setup setup) {
        world = new World(setup);
        requests = new Requests(world);
        missions = new VirtualMissions(world, requests);
        for (Node node : setup.network().nodes()) {
            world.nodes.put(node.id(), new VirtualNode(world, node, world.nodes.size()));
        }
        world.nodes.values().forEach(VirtualNode::boot);
    }

    /** Sets how messages and disks fare from now on. */
    public void setConditions(Conditions conditions) {
        world.conditions = conditions;
    }

    /** Hands a job, with its files, to a mapper. */
    public void submit(String id, Job job) {
        Digest definition = Digest.of(("definition of " + id).getBytes(UTF_8));
        world.jobs.put(id, job);
        world.definitions.put(definition, job);
        world.promises.submitted(id, job);
        job.files()
                .values()
                .forEach(
                        files -> world.sizes.put(VirtualDisk.whole(files.digest()), files.bytes()));
        request(
                "submit",
                id,
                mapper -> {
                    if (mapper.node.disk.isFull) {
                        throw new Refusal(Refusal.Kind.UNAVAILABLE, "the disk is full");
                    }
                    mapper.node.disk.putPinned(definition);
                    new TreeMap<>(job.files())
                            .values()
                            .forEach(files -> mapper.node.disk.putPinned(files.digest()));
                    mapper.tell(new MapperEvent.JobSubmitted(id, job, definition));
                });
    }

    /** Cancels a job, once a mapper knows it. */
    public void cancel(String id) {
        request(
                "cancel",
                id,
                mapper -> {
                    mapper.record(id);
                    mapper.tell(new MapperEvent.JobCancelled(id));
                });
    }

    /** Has the failed part of a job that ended in {@code round} run again. */
    public void retry(String id, int round) {
        request(
                "retry",
                id,
                mapper ->
                        mapper.tell(
                                new MapperEvent.JobRetried(id, round, mapper.job(id).attempts())));
    }

    /** Gives the mapper an event, as its host would. */
    public void tell(MapperEvent event) {
        mappers().get(0).tell(event);
    }

    /** Begins or ends a fault, whose {@code others} are the nodes on the far side of a cut. */
    public void strike(Weather.Kind kind, List<String> nodes, List<String> others, boolean begins) {
        switch (kind) {
            case CRASH ->
                    nodes.stream()
                            .map(this::node)
                            .forEach(begins ? VirtualNode::crash : VirtualNode::boot);
            case FREEZE -> nodes.forEach(id -> node(id).setFrozen(begins));
            case CUT, MUTE -> {
                world.radio.cut(nodes, others, begins);
                if (kind == Weather.Kind.CUT) {
                    world.radio.cut(others, nodes, begins);
                }
                String how =
                        kind == Weather.Kind.CUT
                                ? (begins ? " cut from " : " joined again to ")
                                : begins ? " no longer heard by " : " heard again by ";
                world.chronicle.note(
                        Chronicle.Topic.FAULT,
                        String.join(", ", nodes)
                                + (nodes.size() == 1 ? " is" : " are")
                                + how
                                + String.join(", ", others));
            }
        }
    }

    /** Whether a task or a transfer is under way, or a task has ended within this time. */
    public boolean isBusy(Duration lately) {
        return world.nodes.values().stream()
                        .filter(VirtualNode::isAwake)
                        .anyMatch(
                                node ->
                                        !node.processes.running().isEmpty()
                                                || node.transfers.isBusy())
                || world.trials.stream()
                        .anyMatch(
                                trial ->
                                        Double.isFinite(trial.finish())
                                                && trial.finish()
                                                        > nowSeconds() - lately.toSeconds());
    }

    /** Does something later. */
    public void after(double seconds, Runnable action) {
        world.timetable.after(seconds, action);
    }

    /** Lets time pass. */
    public void advance(Duration duration) {
        world.timetable.runFor(duration, () -> false);
    }

    /**
     * Lets time pass until a condition holds, or for {@code limit} at most, and says whether it
     * holds.
     */
    public boolean advanceUntil(BooleanSupplier condition, Duration limit) {
        long endNanos = world.timetable.nowNanos() + limit.toNanos();
        while (!condition.getAsBoolean()) {
            if (world.timetable.nowNanos() >= endNanos) {
                return false;
            }
            advance(Duration.ofMillis(100).multipliedBy(world.setup.tuning().slowness()));
        }
        return true;
    }

    /** Whether there is one mapper, which has seated every node that runs. */
    public boolean isWhole() {
        return mappers().size() == 1
                && status().nodes().stream().filter(NodeView::joined).count()
                        == world.nodes.values().stream().filter(VirtualNode::isUp).count();
    }

    /** Whether a user would see that a job has ended. */
    public boolean hasEnded(String id) {
        return mappers().stream()
                .limit(1)
                .flatMap(mapper -> mapper.status().jobs().stream())
                .anyMatch(job -> job.id().equals(id) && job.state().hasEnded());
    }

    /** A job as a user would see it now, at the best-ranked mapper. */
    public JobView job(String id) throws Refusal {
        if (mappers().isEmpty()) {
            throw new Refusal(Refusal.Kind.UNAVAILABLE, "there is no mapper");
        }
        JobView job = mappers().get(0).job(id).view();
        world.promises.shown(job);
        return job;
    }

    /** The cluster as the best-ranked mapper sees it now. There must be one. */
    public ClusterView status() {
        return mappers().get(0).status();
    }

    /** What that mapper has noted since the event with this id. */
    public EventLog events(String after) {
        return mappers().get(0).events(after);
    }

    /** What that mapper has learnt of tasks. */
    public List<Profile> profiles() {
        return mappers().get(0).profiles();
    }

    /** The nodes that are awake and in office. */
    public List<String> mapperIds() {
        return mappers().stream().map(mapper -> mapper.node.id()).toList();
    }

    /** Whether every request has been confirmed. */
    public boolean hasAnswered() {
        return requests.areConfirmed();
    }

    /** The missions, to be started and fed. */
    public VirtualMissions missions() {
        return missions;
    }

    /** A node, to be crashed or frozen. */
    public VirtualNode node(String id) {
        return world.node(id);
    }

    /** The links, to be cut. */
    public Radio radio() {
        return world.radio;
    }

    /** Every program that any node has started, in order: what really happened. */
    public List<Trial> trials() {
        return Collections.unmodifiableList(world.trials);
    }

    /** What has happened so far. */
    public Chronicle chronicle() {
        return world.chronicle;
    }

    /** The time since the cluster was started. */
    public double nowSeconds() {
        return world.timetable.nowSeconds();
    }

    private List<VirtualMapper> mappers() {
        return requests.mappers();
    }

    private void request(String verb, String job, Requests.Request request) {
        requests.make(
                verb + " " + job,
                mapper -> {
                    request.make(mapper);
                    mapper.confirmed(job);
                    world.promises.acknowledged(mapper.record(job), mapper.status());
                });
    }
}
