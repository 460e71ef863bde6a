package org.orrery.engine.mission;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.mission.Application;
import org.orrery.protocol.mission.Serial;
import org.orrery.protocol.mission.Serials;

/** Decides when one application's next run is due, and on which items. */
final class Starter {
    /** Events that wait for their runs. Further ones are passed over. */
    private static final int MAX_CALLS = 1_000;

    final Suspects suspects = new Suspects();

    /**
     * When each event that has yet to be answered was raised, or else first heard of. Oldest first.
     */
    private final Map<Serial, Long> calls = new LinkedHashMap<>();

    /** When the next period begins; null until the first has. */
    private @Nullable Long periodAtNanos;

    /** Brings the events up to date with the books. */
    void read(Serials unanswered, long nowNanos) {
        calls.keySet().removeIf(call -> !unanswered.contains(call));
        unanswered.stream().forEach(call -> calls.putIfAbsent(call, nowNanos));
    }

    boolean hasRoomForCall() {
        return calls.size() < MAX_CALLS;
    }

    void called(Serial call, long nowNanos) {
        calls.put(call, nowNanos);
    }

    void answered(@Nullable Serial call) {
        calls.remove(call);
    }

    /** A period began then under an earlier mapper or an earlier version of the mission. */
    void resumePeriod(long begunAtNanos, double everySeconds) {
        periodAtNanos = begunAtNanos + Math.round(everySeconds * 1e9);
    }

    /**
     * Takes the run that is due, if one is.
     *
     * @param claimed the items and events that other runs answer for
     */
    Optional<Due> take(
            Application application,
            Shelves shelves,
            Serials claimed,
            Predicate<Asset> isInReach,
            long nowNanos) {
        NavigableSet<Stay> unread = shelves.unread(application.id());
        Predicate<Stay> isFree =
                stay -> !claimed.contains(stay.id()) && isInReach.test(stay.asset());
        suspects.tidy(group -> shelves.find(group).stream().anyMatch(unread::contains));
        Optional<Due> retry =
                suspects.due(nowNanos)
                        .map(
                                group ->
                                        shelves.find(group).stream()
                                                .filter(unread::contains)
                                                .toList())
                        .filter(batch -> batch.stream().allMatch(isFree))
                        .findFirst()
                        .map(
                                batch ->
                                        new Due(
                                                batch,
                                                null,
                                                batch.get(batch.size() - 1).sinceNanos()));
        if (retry.isPresent()) {
            return retry;
        }
        Serials suspect = suspects.items();
        Function<Integer, List<Stay>> oldest =
                count ->
                        unread.stream()
                                .filter(stay -> !suspect.contains(stay.id()) && isFree.test(stay))
                                .limit(count)
                                .toList();
        Application.Start start = application.start();
        if (start.items() != null) {
            int needed = start.items();
            List<Stay> ready =
                    unread.size() < needed
                            ? List.of()
                            : oldest.apply(Math.max(needed, application.batch()));
            return ready.size() < needed
                    ? Optional.empty()
                    : Optional.of(
                            new Due(
                                    ready.subList(0, Math.min(ready.size(), application.batch())),
                                    null,
                                    ready.get(needed - 1).sinceNanos()));
        }
        if (start.everySeconds() != null) {
            return takePeriod(Math.round(start.everySeconds() * 1e9), nowNanos)
                    .map(begun -> new Due(oldest.apply(application.batch()), null, begun));
        }
        return calls.entrySet().stream()
                .filter(call -> !claimed.contains(call.getKey()))
                .findFirst()
                .map(
                        call ->
                                new Due(
                                        oldest.apply(application.batch()),
                                        call.getKey(),
                                        call.getValue()));
    }

    /** How many further runs could begin now, if there were room for them. */
    long countDue(Application application, Shelves shelves, Serials claimed) {
        Integer needed = application.start().items();
        return needed == null
                ? calls.keySet().stream().filter(call -> !claimed.contains(call)).count()
                : Math.max(
                                0,
                                shelves.unread(application.id()).size()
                                        - claimed.size()
                                        - needed
                                        + application.batch())
                        / application.batch();
    }

    /** What it waits for, in words that do not change from moment to moment. */
    static String awaited(Application application) {
        Application.Start start = application.start();
        if (start.items() != null) {
            return (start.items() == 1 ? "an item" : start.items() + " items")
                    + " in "
                    + application.reads();
        }
        return start.event() != null ? "the event " + start.event() : "its next period";
    }

    /**
     * Periods that pass while a run is late get no runs of their own, and the next keeps the beat.
     */
    private Optional<Long> takePeriod(long periodNanos, long nowNanos) {
        long begun = Objects.requireNonNullElse(periodAtNanos, nowNanos);
        if (nowNanos - begun < 0) {
            return Optional.empty();
        }
        long period = Math.max(1, periodNanos);
        periodAtNanos = begun + ((nowNanos - begun) / period + 1) * period;
        return Optional.of(begun);
    }

    /** A run that is to begin. */
    record Due(List<Stay> batch, @Nullable Serial call, long sinceNanos) {}
}
