package org.orrery.engine.executor;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Job;
import org.orrery.api.transport.Peer;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.model.Haul;

/**
 * Gets into the store what the map calls for. Each pass over the map says what it wants, most
 * urgent first, and what no pass wants any more is forgotten.
 */
final class Supplies {

    /** Assets that one report calls unreachable. */
    private static final int MAX_UNREACHABLE = 32;

    private static final long FIRST_RETRY_NANOS = Duration.ofMillis(250).toNanos();
    private static final long LAST_RETRY_NANOS = Duration.ofSeconds(8).toNanos();

    /** Short fetches must not queue behind long ones, nor second copies behind an endless queue. */
    private enum Lane {
        QUICK,
        INPUTS,
        COPIES
    }

    private final String node;
    private final int fetchesPerLane;
    private final Set<Cargo> present = new HashSet<>();
    private final Map<Cargo, Recipes> recipes = new HashMap<>();
    private final Map<Cargo, Setback> setbacks = new HashMap<>();
    private final Map<Cargo, Trip> underWay = new LinkedHashMap<>();

    /**
     * What has begun to arrive, even if the map has stopped wanting it while its holder is away.
     */
    private final Map<Cargo, Asset> begun = new HashMap<>();

    /** What has come from other nodes, until an attempt starts with it. */
    private final Map<Cargo, Arrival> arrivals = new HashMap<>();

    private Map<Cargo, Want> wanted = new LinkedHashMap<>();
    private Map<Cargo, Want> lastWanted = Map.of();

    Supplies(String node, int fetchesPerLane) {
        this.fetchesPerLane = fetchesPerLane;
        this.node = node;
    }

    /** Wants all or part of an asset, and says whether that is here. */
    boolean want(Cargo cargo, Asset asset, List<String> holders) {
        wanted.merge(cargo, new Want(asset, holders), Want::and);
        return has(cargo);
    }

    /**
     * Wants a job's definition, and returns it once it has been read. It stays read while the store
     * is in doubt, or all that it leads to would go unwanted for a pass, and so lose its transfer
     * or its pause.
     */
    @Nullable Recipes want(AssignmentMap.Definition definition) {
        JobRecord job = definition.job();
        Cargo cargo = new Cargo.Definition(job.definition());
        want(cargo, Asset.document(job.supplier(), job.definition()), definition.holders());
        return recipes.get(cargo);
    }

    boolean has(Cargo cargo) {
        return present.contains(cargo);
    }

    /** What the last pass wanted, and what has partly come and may be wanted again. */
    Stream<Cargo> worthKeeping(Predicate<Asset> mayBeWanted) {
        begun.values().removeIf(mayBeWanted.negate());
        return Stream.concat(lastWanted.keySet().stream(), begun.keySet().stream());
    }

    /** Why the last try at a cargo failed, if it did. */
    Optional<String> trouble(Cargo cargo) {
        return Optional.ofNullable(setbacks.get(cargo)).map(Setback::reason);
    }

    /** What has failed more than once in a row, from the holders that the map names now. */
    List<Asset> unreachable() {
        return setbacks.isEmpty()
                ? List.of()
                : lastWanted.entrySet().stream()
                        .filter(
                                want ->
                                        setbacks.containsKey(want.getKey())
                                                && requireNonNull(setbacks.get(want.getKey()))
                                                                .pauseNanos()
                                                        > FIRST_RETRY_NANOS)
                        .map(want -> want.getValue().asset())
                        .distinct()
                        .limit(MAX_UNREACHABLE)
                        .toList();
    }

    /** Ends a pass: fetches what it wanted and lacks, and drops the rest. */
    void endPass(LocalMap map, long nowNanos, List<ExecutorEffect> effects) {
        lastWanted = wanted;
        wanted = new LinkedHashMap<>();
        present.retainAll(lastWanted.keySet());
        recipes.keySet().retainAll(lastWanted.keySet());
        arrivals.keySet().retainAll(lastWanted.keySet());
        // A new holder deserves a try at once.
        setbacks.entrySet()
                .removeIf(
                        each ->
                                !lastWanted.containsKey(each.getKey())
                                        || !each.getValue()
                                                .holders()
                                                .containsAll(holders(each.getKey())));
        Map<Lane, Integer> busy = new EnumMap<>(Lane.class);

        for (Map.Entry<Cargo, Trip> each : List.copyOf(underWay.entrySet())) {
            // A holder that is lost may never answer, and the others are waiting behind it.
            if (lastWanted.containsKey(each.getKey())
                    && each.getValue().holders().stream()
                            .allMatch(holder -> map.peer(holder).isPresent())) {
                busy.merge(each.getValue().lane(), 1, Integer::sum);
            } else {
                effects.add(new ExecutorEffect.CancelFetch(each.getKey()));
                underWay.remove(each.getKey());
            }
        }
        lastWanted.forEach(
                (cargo, want) -> {
                    if (isDue(cargo, nowNanos)) {
                        Lane lane = lane(cargo, want);
                        if (busy.merge(lane, 1, Integer::sum) <= fetchesPerLane) {
                            underWay.put(cargo, new Trip(lane, want.holders(), nowNanos));
                            begun.put(cargo, want.asset());
                            effects.add(
                                    new ExecutorEffect.Fetch(cargo, peers(map, want.holders())));
                        }
                    }
                });
    }

    void fetched(Cargo.Definition cargo, Job job) {
        recipes.put(cargo, new Recipes(job));
        fetched(cargo);
    }

    void fetched(Cargo cargo, Map<String, Long> bytesFrom, long nowNanos) {
        Trip trip = underWay.get(cargo);
        if (trip != null && !bytesFrom.isEmpty()) {
            arrivals.put(cargo, new Arrival(bytesFrom, trip.beganNanos(), nowNanos));
        }
        fetched(cargo);
    }

    /**
     * The largest of the transfers that an attempt is the first to use.
     *
     * @param jobSeconds the age of its job at a time of this node's clock
     */
    List<Haul> takeHauls(List<Cargo.Files> read, LongToDoubleFunction jobSeconds) {
        if (arrivals.isEmpty()) {
            return List.of();
        }
        Map<String, Haul> bySource = new TreeMap<>();
        read.stream()
                .flatMap(files -> Stream.ofNullable(arrivals.remove(files)))
                .forEach(
                        arrival ->
                                arrival.bytesFrom()
                                        .forEach(
                                                (source, bytes) ->
                                                        bySource.merge(
                                                                source,
                                                                new Haul(
                                                                        source,
                                                                        bytes,
                                                                        jobSeconds.applyAsDouble(
                                                                                arrival
                                                                                        .beganNanos()),
                                                                        jobSeconds.applyAsDouble(
                                                                                arrival
                                                                                        .endedNanos())),
                                                                Haul::plus)));
        return bySource.values().stream()
                .sorted(Comparator.comparingLong(Haul::bytes).reversed())
                .limit(Haul.MAX_PER_ATTEMPT)
                .toList();
    }

    void fetched(Cargo cargo) {
        underWay.remove(cargo);
        setbacks.remove(cargo);
        begun.remove(cargo);
        present.add(cargo);
    }

    /** Notes a failure, and returns the asset if this node was thought to have it. */
    Optional<Asset> failed(Cargo cargo, String reason, long nowNanos) {
        Trip trip = underWay.remove(cargo);
        Want want = lastWanted.get(cargo);
        if (trip == null || want == null) {
            return Optional.empty();
        }
        Setback last = setbacks.get(cargo);
        long pause =
                last == null
                        ? FIRST_RETRY_NANOS
                        : Math.min(LAST_RETRY_NANOS, 2 * last.pauseNanos());
        setbacks.put(cargo, new Setback(reason, trip.holders(), nowNanos, pause));
        return want.holders().contains(node) ? Optional.of(want.asset()) : Optional.empty();
    }

    /** Whatever is wanted has to be looked for in the store again. */
    void doubt() {
        present.clear();
    }

    private List<String> holders(Cargo cargo) {
        return requireNonNull(lastWanted.get(cargo)).holders();
    }

    private Lane lane(Cargo cargo, Want want) {
        if (cargo instanceof Cargo.Copy && want.asset().isTree()) {
            return Lane.COPIES;
        }
        return !want.asset().isTree() || want.holders().contains(node) ? Lane.QUICK : Lane.INPUTS;
    }

    private boolean isDue(Cargo cargo, long nowNanos) {
        if (present.contains(cargo) || underWay.containsKey(cargo)) {
            return false;
        }
        Setback setback = setbacks.get(cargo);
        return setback == null || nowNanos - setback.atNanos() >= setback.pauseNanos();
    }

    private List<Peer> peers(LocalMap map, List<String> holders) {
        return holders.stream()
                .filter(holder -> !holder.equals(node))
                .flatMap(holder -> map.peer(holder).stream())
                .toList();
    }

    private record Want(Asset asset, List<String> holders) {
        /** Two jobs may have the same files. */
        Want and(Want other) {
            return holders.containsAll(other.holders)
                    ? this
                    : new Want(
                            asset,
                            Stream.concat(holders.stream(), other.holders.stream())
                                    .distinct()
                                    .toList());
        }
    }

    private record Trip(Lane lane, List<String> holders, long beganNanos) {}

    private record Arrival(Map<String, Long> bytesFrom, long beganNanos, long endedNanos) {}

    private record Setback(String reason, List<String> holders, long atNanos, long pauseNanos) {}
}
