package org.orrery.engine.executor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.engine.history.MissionFacts;
import org.orrery.engine.mission.Books;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.mission.Buffer;
import org.orrery.protocol.mission.Mission;

/** Says which items this node takes in, and journals them. It needs no mapper for that. */
final class Inlets {
    /**
     * Only a mapper drops items. Without one, a node stops at twice the limit and this many more.
     */
    private static final int SLACK = 1_000;

    private final String node;
    private final Diary diary;

    /**
     * The lots whose files the host keeps where they came from, until the journal has been synced.
     */
    private final List<Lot> unacknowledged = new ArrayList<>();

    private final Map<String, String> troubles = new HashMap<>();
    private List<Inlet> open = List.of();
    private @Nullable Basis basis;

    Inlets(String node, Diary diary) {
        this.node = node;
        this.diary = diary;
    }

    /** A lot may come twice, if the node stopped before the host was told that it is safe. */
    void arrived(Lot lot, long nowNanos) {
        diary.add(lot, nowNanos);
        if (!diary.history().missions().isReleased(lot.id())) {
            lot.assets().forEach(asset -> diary.keep(asset, nowNanos));
        }
        unacknowledged.add(lot);
    }

    void setTrouble(String inlet, @Nullable String trouble) {
        troubles.compute(inlet, (key, before) -> trouble);
    }

    /** By inlet. */
    Map<String, String> troubles() {
        return troubles;
    }

    /**
     * Tells the host what has changed.
     *
     * @param peers the nodes in reach, in the same order for all of them
     * @param turn about the same on all of them at one time, and rising
     */
    void step(
            boolean isOpen,
            List<String> peers,
            @Nullable String mapper,
            long turn,
            List<ExecutorEffect> effects) {
        MissionFacts facts = diary.history().missions();
        Basis next = new Basis(facts.revision(), isOpen, peers, mapper, turn);
        if (!next.equals(basis)) {
            basis = next;
            List<Inlet> inlets =
                    facts.records().stream()
                            .filter(MissionRecord::isRunning)
                            .flatMap(record -> inletsOf(record.mission(), next))
                            .toList();
            if (!inlets.equals(open)) {
                open = inlets;
                troubles.keySet().retainAll(inlets.stream().map(Inlet::key).toList());
                effects.add(new ExecutorEffect.OpenInlets(inlets));
            }
        }
        for (Lot lot : List.copyOf(unacknowledged)) {
            if (lot.assets().stream().noneMatch(diary::isBeingKept)) {
                unacknowledged.remove(lot);
                effects.add(new ExecutorEffect.Acknowledge(lot.id()));
            }
        }
    }

    private Stream<Inlet> inletsOf(Mission mission, Basis given) {
        MissionFacts facts = diary.history().missions();
        return mission.buffers().stream()
                .filter(
                        buffer ->
                                buffer.hasInlet()
                                        && (buffer.nodes().isEmpty()
                                                || buffer.nodes().contains(node)))
                .map(
                        buffer -> {
                            long held =
                                    new Books(facts.logbooks(mission.name()))
                                            .countIn(buffer.id(), facts.lots(mission.name()));
                            return new Inlet(
                                    mission.name(),
                                    buffer,
                                    given.isOpen()
                                            ? (int) Math.max(0, room(buffer, held, given))
                                            : 0,
                                    buffer.topic() != null && takers(buffer, given).contains(node));
                        });
    }

    /**
     * A file is on one node, but each listener would get every message, so a topic has only one.
     */
    private List<String> takers(Buffer buffer, Basis given) {
        List<String> inReach =
                Stream.concat(given.peers().stream(), Stream.of(node)).distinct().toList();
        if (buffer.nodes().isEmpty()) {
            return buffer.watch() != null ? inReach : Stream.ofNullable(given.mapper()).toList();
        }
        return buffer.nodes().stream()
                .filter(inReach::contains)
                .limit(buffer.watch() != null ? Long.MAX_VALUE : 1)
                .toList();
    }

    /** Nodes that fill one buffer share its room, and take turns at what is left over. */
    private long room(Buffer buffer, long held, Basis given) {
        if (buffer.whenFull() != Buffer.WhenFull.WAIT) {
            return 2L * buffer.limit() + SLACK - held;
        }
        List<String> takers = buffer.watch() != null ? takers(buffer, given) : List.of(node);
        return (buffer.limit() - held + (takers.indexOf(node) + given.turn()) % takers.size())
                / takers.size();
    }

    /** All that the inlets depend on. */
    private record Basis(
            long revision,
            boolean isOpen,
            List<String> peers,
            @Nullable String mapper,
            long turn) {}
}
