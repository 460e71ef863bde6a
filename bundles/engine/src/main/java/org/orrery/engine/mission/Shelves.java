package org.orrery.engine.mission;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.mission.Application;
import org.orrery.protocol.mission.Mission;
import org.orrery.protocol.mission.Score;
import org.orrery.protocol.mission.Serial;
import org.orrery.protocol.mission.Serials;

/**
 * The items in one mission's buffers, and those that each application has yet to read. It is an
 * index on the history, and all that it changes it has the clerk enter.
 */
final class Shelves {
    private final Mission mission;
    private final Clerk clerk;
    private final Map<Serial, Stay> stays = new HashMap<>();
    private final SortedMap<String, NavigableSet<Stay>> byBuffer = new TreeMap<>();
    private final Map<String, NavigableSet<Stay>> unread = new HashMap<>();
    private final Map<Serial, Stocked> lots = new LinkedHashMap<>();

    /** By the application that made them, oldest first. */
    private final SortedMap<String, Set<Serial>> undelivered = new TreeMap<>();

    private final List<Lot> spent = new ArrayList<>();
    private long bytes;
    private long turns;

    Shelves(Mission mission, Clerk clerk) {
        this.mission = mission;
        this.clerk = clerk;
    }

    /** Takes in what is left of a lot, which is at its age now. */
    void stock(Lot lot, boolean isDelivered, long nowNanos) {
        Stocked stocked = new Stocked(lot);
        lots.put(lot.id(), stocked);
        if (lot.maker() != null && !isDelivered) {
            mission.application(lot.maker().run().application())
                    .filter(maker -> maker.deliver() != null)
                    .ifPresent(
                            maker ->
                                    undelivered
                                            .computeIfAbsent(
                                                    maker.id(), id -> new LinkedHashSet<>())
                                            .add(lot.id()));
        }
        String buffer = lot.buffer();
        if (buffer == null) {
            releaseIfSpent(stocked);
            return;
        }
        long sinceNanos = nowNanos - Math.round(lot.ageSeconds() * 1e9);
        List<Stay> added =
                lot.items().stream()
                        .filter(item -> !clerk.hasLeft(buffer, item.id()))
                        .map(
                                item ->
                                        new Stay(
                                                item,
                                                lot.id(),
                                                lot.assetOf(item),
                                                sinceNanos,
                                                turns++))
                        .toList();
        for (Stay stay : added) {
            stays.put(stay.id(), stay);
            in(buffer).add(stay);
            bytes += stay.item().bytes();
            readers(buffer)
                    .filter(reader -> !clerk.hasSettled(reader, stay.id()))
                    .forEach(reader -> unread(reader).add(stay));
        }
        stocked.staying = added.size();
        releaseIfSpent(stocked);
        removeIfRead(buffer, added);
    }

    /** The buffers that have had items, with any that the mission no longer has. */
    Set<String> buffers() {
        return byBuffer.keySet();
    }

    NavigableSet<Stay> in(String buffer) {
        return byBuffer.computeIfAbsent(buffer, id -> new TreeSet<>());
    }

    NavigableSet<Stay> unread(String application) {
        return unread.computeIfAbsent(application, id -> new TreeSet<>());
    }

    /** Those of these items that are in a buffer, oldest first. */
    List<Stay> find(Serials items) {
        return items.stream().flatMap(id -> Stream.ofNullable(stays.get(id))).sorted().toList();
    }

    long bytes() {
        return bytes;
    }

    Stream<Lot> lots() {
        return lots.values().stream().map(stocked -> stocked.lot);
    }

    Stream<Lot> undelivered(String application) {
        return undelivered.getOrDefault(application, Set.of()).stream()
                .map(id -> requireNonNull(lots.get(id)).lot);
    }

    int countUndelivered(String application) {
        return undelivered(application).mapToInt(lot -> lot.items().size()).sum();
    }

    /** An application has done with these items, as the clerk has been told. */
    void settle(String application, @Nullable String buffer, List<Stay> settled) {
        settled.forEach(unread(application)::remove);
        if (buffer != null) {
            removeIfRead(buffer, settled);
        }
    }

    /** Takes items out of their buffer unread. */
    void drop(String buffer, List<Stay> dropped) {
        readers(buffer)
                .forEach(
                        reader -> {
                            Serials missed =
                                    Serials.of(
                                            dropped.stream()
                                                    .filter(unread(reader)::contains)
                                                    .map(Stay::id));
                            if (!missed.isEmpty()) {
                                dropped.forEach(unread(reader)::remove);
                                clerk.lose(
                                        reader,
                                        missed,
                                        null,
                                        Score.ofLosses(0, 0, missed.size(), 0));
                            }
                        });
        remove(buffer, dropped, dropped.size());
    }

    /** A lot has been delivered, or never will be. */
    void delivered(Serial lot) {
        if (undelivered.values().stream().anyMatch(waiting -> waiting.remove(lot))) {
            releaseIfSpent(requireNonNull(lots.get(lot)));
        }
    }

    /** Gives up all that is left of a lot. */
    void abandon(Lot lot) {
        if (lot.buffer() != null) {
            drop(lot.buffer(), find(lot.ids()));
        }
        delivered(lot.id());
    }

    /** The lots that have been released since the last call. */
    List<Lot> takeSpent() {
        List<Lot> taken = List.copyOf(spent);
        spent.clear();
        return taken;
    }

    private Stream<String> readers(String buffer) {
        return mission.applications().stream()
                .filter(each -> buffer.equals(each.reads()))
                .map(Application::id);
    }

    /** A buffer with no reader keeps its items, for one that a changed mission may bring. */
    private void removeIfRead(String buffer, List<Stay> candidates) {
        List<NavigableSet<Stay>> queues = readers(buffer).map(this::unread).toList();
        if (!queues.isEmpty()) {
            remove(
                    buffer,
                    candidates.stream()
                            .filter(
                                    stay ->
                                            queues.stream()
                                                    .noneMatch(queue -> queue.contains(stay)))
                            .toList(),
                    0);
        }
    }

    private void remove(String buffer, List<Stay> leaving, int dropped) {
        if (!leaving.isEmpty()) {
            clerk.leave(buffer, Stay.idsOf(leaving), dropped);
        }
        for (Stay stay : leaving) {
            stays.remove(stay.id());
            in(buffer).remove(stay);
            bytes -= stay.item().bytes();
            Stocked stocked = requireNonNull(lots.get(stay.lot()));
            stocked.staying--;
            releaseIfSpent(stocked);
        }
    }

    private void releaseIfSpent(Stocked stocked) {
        Serial id = stocked.lot.id();
        if (stocked.staying == 0
                && undelivered.values().stream().noneMatch(waiting -> waiting.contains(id))) {
            lots.remove(id);
            clerk.release(stocked.lot);
            spent.add(stocked.lot);
        }
    }

    private static final class Stocked {
        final Lot lot;

        /** How many of its items are in their buffer. */
        int staying;

        Stocked(Lot lot) {
            this.lot = lot;
        }
    }
}
