package org.orrery.engine.mapper;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.orrery.engine.history.History;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.cluster.Refusal.Kind;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.mission.Buffer;
import org.orrery.protocol.mission.Mission;
import org.orrery.protocol.mission.MissionState;

/** The missions as users see them. Reading changes nothing. */
public final class MissionLookups {
    private final History history;
    private final Membership membership;
    private final Keeper keeper;
    private final MissionDesk desk;

    MissionLookups(History history, Membership membership, Keeper keeper, MissionDesk desk) {
        this.history = history;
        this.membership = membership;
        this.keeper = keeper;
        this.desk = desk;
    }

    /** All but the discarded, by name. */
    public List<MissionView> all(long nowNanos) throws Refusal {
        List<MissionView> views = new ArrayList<>();
        for (MissionRecord record : history.missions().records()) {
            if (record.state() != MissionState.DISCARDED) {
                views.add(desk.view(record, nowNanos));
            }
        }
        return views;
    }

    /**
     * Refuses a mission that names another scheduler than one that runs does, or a node that is no
     * member.
     */
    public void requireAdmissible(Mission mission) throws Refusal {
        for (MissionRecord record : history.missions().records()) {
            Mission other = record.mission();
            if (!record.isRunning() || other.name().equals(mission.name())) {
                continue;
            }
            if (mission.scheduler() != null
                    && other.scheduler() != null
                    && !mission.scheduler().equals(other.scheduler())) {
                throw new Refusal(
                        Kind.INVALID,
                        "the mission '%s' runs with the scheduler %s, and a cluster has only one; stop it, or name that one"
                                .formatted(other.name(), other.scheduler()));
            }
            for (Buffer buffer : mission.buffers()) {
                if (other.buffers().stream().anyMatch(buffer::competesWith)) {
                    throw new Refusal(
                            Kind.INVALID,
                            "the mission '%s' takes the files of %s already"
                                    .formatted(other.name(), buffer.watch()));
                }
            }
        }
        for (String node : mission.nodes()) {
            if (membership.find(node).isEmpty()) {
                throw new Refusal(
                        Kind.INVALID,
                        "the mission names the node '%s', but the cluster's nodes are %s"
                                .formatted(
                                        node,
                                        membership.all().stream()
                                                .map(each -> each.id)
                                                .collect(Collectors.joining(", "))));
            }
        }
    }

    /** Refuses an event that would start nothing. */
    public void requireListener(String name, String event) throws Refusal {
        MissionRecord record = record(name);
        List<String> events = record.mission().events();
        if (!record.isRunning()) {
            throw new Refusal(Kind.INVALID, "the mission '" + name + "' is stopped");
        }
        if (!events.contains(event)) {
            throw new Refusal(
                    Kind.INVALID,
                    "no application of '"
                            + name
                            + "' starts on the event '"
                            + event
                            + "'"
                            + (events.isEmpty()
                                    ? ""
                                    : "; its events are " + String.join(", ", events)));
        }
    }

    /** A mission, once its start or its stop would outlast the loss of any node. */
    public MissionView confirmed(String name, long nowNanos) throws Refusal {
        MissionRecord record = record(name);
        if (record.isRunning()
                && !record.assets().allMatch(asset -> keeper.isSafe(asset, nowNanos))) {
            throw new Refusal(
                    Kind.PENDING, "the mission's files are being copied to a second node");
        }
        if (!membership.isSafe(record.key())) {
            throw new Refusal(
                    Kind.PENDING, "the mission's record is being copied to a second node");
        }
        return desk.view(record, nowNanos);
    }

    /** A mission, once a request for an event would. */
    public MissionView triggered(String name, String request, long nowNanos) throws Refusal {
        if (!desk.isSafe(request)) {
            throw new Refusal(Kind.PENDING, "the event is being recorded on a second node");
        }
        return desk.view(record(name), nowNanos);
    }

    private MissionRecord record(String name) throws Refusal {
        return history.missions()
                .record(name)
                .orElseThrow(() -> new Refusal(Kind.UNKNOWN, "there is no mission '" + name + "'"));
    }
}
