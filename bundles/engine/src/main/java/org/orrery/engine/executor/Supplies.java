package org.orrery.engine.executor;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.api.message.AssignmentMap;
import org.orrery.api.model.Content;
import org.orrery.api.model.Job;
import org.orrery.api.model.Outcome;
import org.orrery.api.transport.Peer;

/**
 * Gets into the store what the queued assignments need. Each pass over the queue says what it
 * wants, most urgent first, and what no pass wants any more is forgotten.
 */
final class Supplies {
    /** Fetches of one kind at a time. The rest wait their turn, in the map's order. */
    private static final int MAX_FETCHES = 6;

    private static final long FIRST_RETRY_NANOS = Duration.ofMillis(250).toNanos();
    private static final long LAST_RETRY_NANOS = Duration.ofSeconds(8).toNanos();

    private final String node;
    private final Set<Cargo> present = new HashSet<>();
    private final Map<Cargo, Recipes> recipes = new HashMap<>();
    private final Map<Cargo, Setback> setbacks = new HashMap<>();
    private final Map<Cargo, List<String>> wanted = new LinkedHashMap<>();

    // Definitions, and files that are here already, must not queue behind long transfers.
    private final Set<Cargo> quickFetches = new LinkedHashSet<>();
    private final Set<Cargo> transfers = new LinkedHashSet<>();

    Supplies(String node) {
        this.node = node;
    }

    /** Wants a cargo, and says whether it is here. */
    boolean want(Cargo cargo, List<String> holders) {
        wanted.putIfAbsent(cargo, holders);
        return present.contains(cargo);
    }

    /** Wants a job's definition, and returns it if it is here. */
    @Nullable Recipes want(AssignmentMap.Definition definition) {
        Cargo cargo = new Cargo.Definition(definition.digest());
        return want(cargo, definition.holders()) ? recipes.get(cargo) : null;
    }

    /** Why the last try at a cargo failed, if it did. */
    Optional<String> trouble(Cargo cargo) {
        return Optional.ofNullable(setbacks.get(cargo)).map(Setback::reason);
    }

    /** Ends a pass: fetches what it wanted and lacks, and drops the rest. */
    void endPass(LocalMap map, long nowNanos, List<ExecutorEffect> effects) {
        present.retainAll(wanted.keySet());
        recipes.keySet().retainAll(wanted.keySet());
        setbacks.keySet().retainAll(wanted.keySet());
        cancelUnwanted(quickFetches, effects);
        cancelUnwanted(transfers, effects);
        wanted.forEach(
                (cargo, holders) -> {
                    boolean quick = cargo instanceof Cargo.Definition || holders.contains(node);
                    Set<Cargo> lane = quick ? quickFetches : transfers;
                    if (lane.size() < MAX_FETCHES && isDue(cargo, nowNanos)) {
                        lane.add(cargo);
                        effects.add(new ExecutorEffect.Fetch(cargo, peers(map, holders)));
                    }
                });
        wanted.clear();
    }

    void fetched(Cargo.Definition cargo, Job job) {
        recipes.put(cargo, new Recipes(job));
        fetched(cargo);
    }

    void fetched(Cargo cargo) {
        endFetch(cargo);
        setbacks.remove(cargo);
        present.add(cargo);
    }

    void failed(Cargo cargo, String reason, long nowNanos) {
        endFetch(cargo);
        Setback last = setbacks.get(cargo);
        long pause =
                last == null
                        ? FIRST_RETRY_NANOS
                        : Math.min(LAST_RETRY_NANOS, 2 * last.pauseNanos());
        setbacks.put(cargo, new Setback(reason, nowNanos, pause));
    }

    void attemptEnded(Outcome outcome) {
        Content output = outcome.output();
        if (output != null) {
            present.add(new Cargo.Files(output.digest(), null));
        } else if (outcome.exitStatus() == null) {
            // It may have failed on a damaged file, which the store has then dropped.
            present.removeIf(Cargo.Files.class::isInstance);
        }
    }

    private boolean isDue(Cargo cargo, long nowNanos) {
        if (present.contains(cargo) || quickFetches.contains(cargo) || transfers.contains(cargo)) {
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

    private void cancelUnwanted(Set<Cargo> lane, List<ExecutorEffect> effects) {
        for (Cargo cargo : List.copyOf(lane)) {
            if (!wanted.containsKey(cargo)) {
                lane.remove(cargo);
                effects.add(new ExecutorEffect.CancelFetch(cargo));
            }
        }
    }

    private void endFetch(Cargo cargo) {
        quickFetches.remove(cargo);
        transfers.remove(cargo);
    }

    private record Setback(String reason, long atNanos, long pauseNanos) {}
}
