package org.orrery.simulator.world;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Profile;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Snapshot;
import org.orrery.api.transport.MessageBus;
import org.orrery.api.transport.Peer;
import org.orrery.engine.estimate.Durations;
import org.orrery.engine.executor.Cargo;
import org.orrery.engine.mapper.Consultation;
import org.orrery.engine.mapper.Mapper;
import org.orrery.engine.mapper.MapperEffect;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.engine.mapper.MissionLookups;
import org.orrery.engine.mapper.Views;
import org.orrery.engine.membership.Office;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.EventLog;
import org.orrery.protocol.cluster.Glance;
import org.orrery.protocol.cluster.JobSummary;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.JobArchive;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.model.Seconds;

/** Hosts a mapper for one term, and answers users as its node would. */
final class VirtualMapper {
    /** A node's default for a search. */
    private static final double BUDGET_SECONDS = 1;

    /** What the mapper's core is taken to manage. A search by the clock would not be repeatable. */
    private static final double STEPS_PER_SECOND = 1e6;

    final VirtualLoop<MapperEvent> loop;
    final VirtualNode node;
    private final World world;
    private final Mapper mapper;
    private final Map<String, NodeView.State> states = new HashMap<>();

    VirtualMapper(World world, VirtualNode node, Office office) {
        this.world = world;
        this.node = node;
        this.mapper =
                new Mapper(
                        office,
                        world.charter,
                        world.setup.tuning().mapper(),
                        world.setup.scheduler(),
                        node.clockNanos());
        this.loop = new VirtualLoop<>(world, node, this::step);
    }

    /** Hands over an event, and returns once it has been taken in. */
    void tell(MapperEvent event) {
        loop.post(event);
        loop.step();
    }

    ClusterView status() {
        return mapper.views()
                .cluster(
                        List.copyOf(world.setup.schedulers().keySet()),
                        List.of(),
                        List.of(),
                        node.clockNanos());
    }

    EventLog events(String after) {
        return mapper.views().events(after, node.clockNanos());
    }

    List<Profile> profiles() {
        return mapper.views().evidence().profiles();
    }

    MissionLookups missions() throws Refusal {
        return mapper.views().missions();
    }

    JobRecord record(String id) throws Refusal {
        return mapper.views().record(id, node.clockNanos());
    }

    JobSummary confirmed(String id) throws Refusal {
        return mapper.views().confirmed(id, node.clockNanos());
    }

    /** A job that is too large to be watched whole. */
    Optional<Glance> brief(String id) throws Refusal {
        return mapper.views().brief(id, node.clockNanos());
    }

    /** A job that has not been archived. */
    Optional<JobView> shown(String id) {
        try {
            return mapper.views().find(id, node.clockNanos()) instanceof Views.Lookup.Shown shown
                    ? Optional.of(shown.job())
                    : Optional.empty();
        } catch (Refusal notNow) {
            return Optional.empty();
        }
    }

    JobArchive job(String id) throws Refusal {
        Views.Lookup found = mapper.views().find(id, node.clockNanos());
        if (found instanceof Views.Lookup.Shown shown) {
            return new JobArchive(shown.job(), List.of());
        }
        Views.Lookup.Archived archived = (Views.Lookup.Archived) found;
        if (archived.holders().stream()
                .noneMatch(
                        peer ->
                                world.radio.joins(node.id(), peer.node())
                                        && world.node(peer.node())
                                                .read(VirtualDisk.whole(archived.blob())))) {
            throw new Refusal(Refusal.Kind.UNAVAILABLE, "no node in reach has the job's archive");
        }
        JobArchive archive = requireNonNull(world.archives.get(archived.blob()));
        return new JobArchive(mapper.views().refreshed(archive.view()), archive.attempts());
    }

    private void step(List<MapperEvent> events) {
        List<MapperEffect> effects = mapper.step(node.clockNanos(), events);
        if (world.setup.isChecked() && !(events.isEmpty() && effects.isEmpty())) {
            world.promises.stepped(this, effects);
        }
        for (MapperEffect effect : effects) {
            if (effect instanceof MapperEffect.Publish publish) {
                world.promises.published(publish.message());
                node.send(publish.message(), MessageBus.Reach.EVERY);
                if (publish.message() instanceof AssignmentMap) {
                    noteLosses();
                }
            } else if (effect instanceof MapperEffect.RequestPlan request) {
                // Planning takes time too, in which the world moves on from the snapshot.
                plan(request);
            } else if (effect instanceof MapperEffect.Load load) {
                load(load.definition(), load.peers());
            } else if (effect instanceof MapperEffect.Archive archive) {
                answer(store(archive));
            } else if (effect instanceof MapperEffect.ListResults list) {
                list(list);
            }
        }
    }

    private void answer(MapperEvent event) {
        world.timetable.after(world.delaySeconds(), () -> loop.post(event));
    }

    private void plan(MapperEffect.RequestPlan request) {
        Snapshot.Estimates estimates = Snapshot.Estimates.NONE;
        for (Map.Entry<String, DurationEstimator> each : world.setup.estimators().entrySet()) {
            estimates =
                    Durations.merge(
                            estimates,
                            Durations.estimate(
                                    request.snapshot(),
                                    request.evidence(),
                                    each.getKey(),
                                    each.getValue()));
        }
        Snapshot snapshot =
                request.snapshot().withEstimates(request.snapshot().network().links(), estimates);
        double seconds = Math.min(Seconds.in(request.worth()), BUDGET_SECONDS);
        Budget budget =
                seconds == 0 ? Budget.NONE : Budget.ofSteps((long) (seconds * STEPS_PER_SECOND), 1);
        Consultation call = new Consultation(request, this::answer);
        requireNonNull(world.setup.schedulers().get(request.scheduler()))
                .plan(snapshot, budget, plan -> call.propose(snapshot, plan));
        if (call.hasRefined()) {
            world.timetable.after(seconds, () -> call.end(snapshot));
        } else {
            call.end(snapshot);
        }
    }

    private void load(Asset definition, List<Peer> peers) {
        node.transfers.fetch(
                new Cargo.Definition(definition.digest()),
                peers,
                loop::isOpen,
                (holder, bytes) -> {},
                failure ->
                        loop.post(
                                failure.isPresent()
                                        ? new MapperEvent.LoadFailed(definition, failure.get())
                                        : new MapperEvent.Loaded(
                                                definition,
                                                requireNonNull(
                                                        world.definitions.get(
                                                                definition.digest())))));
    }

    /** Only the lists of the trees' files have to be read, which takes no time to speak of. */
    private void list(MapperEffect.ListResults request) {
        boolean isInReach =
                request.results().stream()
                        .allMatch(
                                tree ->
                                        request.peers().stream()
                                                .anyMatch(
                                                        peer ->
                                                                world.radio.joins(
                                                                                node.id(),
                                                                                peer.node())
                                                                        && world.node(peer.node())
                                                                                .disk
                                                                                .has(
                                                                                        VirtualDisk
                                                                                                .whole(
                                                                                                        tree))));
        answer(
                isInReach
                        ? new MapperEvent.Listed(
                                world.troupe.list(request.run(), request.results()))
                        : new MapperEvent.ListingFailed(request.run()));
    }

    private MapperEvent store(MapperEffect.Archive request) {
        if (node.disk.isFull) {
            return new MapperEvent.ArchivingFailed(request.ticket(), "the disk is full");
        }
        Digest blob = Digest.of(("archive " + world.archives.size()).getBytes(UTF_8));
        world.archives.put(blob, request.archive());
        node.disk.putPinned(blob);
        return new MapperEvent.Archived(request.ticket(), blob);
    }

    private void noteLosses() {
        for (NodeView member : status().nodes()) {
            boolean isLost = member.state() == NodeView.State.LOST;
            boolean wasLost = states.put(member.id(), member.state()) == NodeView.State.LOST;
            if (isLost != wasLost) {
                world.chronicle.note(
                        Chronicle.Topic.CLUSTER,
                        node.id() + (isLost ? " has lost " : " has regained ") + member.id());
            }
        }
    }
}
