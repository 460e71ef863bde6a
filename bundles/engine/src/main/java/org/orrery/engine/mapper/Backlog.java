package org.orrery.engine.mapper;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.orrery.protocol.history.Asset;

/**
 * Assets that may have too few copies. Finding the most urgent costs the same however many results
 * are behind them.
 */
final class Backlog {
    /** Each oldest first. */
    private final Map<Pile, Set<Asset>> piles = new LinkedHashMap<>();

    /** Says whether it is new here. */
    boolean add(Asset asset) {
        return piles.computeIfAbsent(Pile.of(asset), pile -> new LinkedHashSet<>()).add(asset);
    }

    boolean contains(Asset asset) {
        return piles.getOrDefault(Pile.of(asset), Set.of()).contains(asset);
    }

    /** Those that are outputs of a job. */
    Set<Asset> outputsOf(String job) {
        return piles.getOrDefault(new Pile(job, true), Set.of());
    }

    /**
     * The first that are still wanting. It drops the others that it comes across.
     *
     * @param isAwaited picks the owners that come first
     */
    List<Asset> head(int length, Predicate<String> isAwaited, Predicate<Asset> isWanting) {
        List<Pile> inTurn =
                piles.keySet().stream()
                        .sorted(
                                Comparator.comparing((Pile pile) -> !isAwaited.test(pile.owner()))
                                        .thenComparing(Pile::isOfOutputs))
                        .toList();
        List<Asset> head = new ArrayList<>();
        for (Pile pile : inTurn) {
            Iterator<Asset> assets = piles.getOrDefault(pile, Set.of()).iterator();
            while (assets.hasNext() && head.size() < length) {
                Asset asset = assets.next();
                if (isWanting.test(asset)) {
                    head.add(asset);
                } else {
                    assets.remove();
                }
            }
        }
        piles.values().removeIf(Set::isEmpty);
        return head;
    }

    private record Pile(String owner, boolean isOfOutputs) {
        static Pile of(Asset asset) {
            return new Pile(asset.owner(), asset.kind() == Asset.Kind.OUTPUT);
        }
    }
}
