package org.orrery.engine.mapper;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.orrery.api.history.Asset;
import org.orrery.api.history.Holding;
import org.orrery.api.history.JobRecord;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.Peer;
import org.orrery.engine.history.History;

/** Which node has which asset. A lost node's holdings are remembered for its return. */
final class Stock {
    private final Membership membership;
    private final Map<String, Map<Asset, SortedMap<String, Holding.State>>> byOwner =
            new LinkedHashMap<>();

    /** Jobs share shipped files, so a plan counts only the bytes that a node has for none. */
    private final Map<Digest, Set<Asset>> filesByDigest = new HashMap<>();

    Stock(Membership membership) {
        this.membership = membership;
    }

    void put(String node, Holding holding) {
        Asset asset = holding.asset();
        Map<String, Holding.State> holders =
                byOwner.computeIfAbsent(asset.owner(), owner -> new LinkedHashMap<>())
                        .computeIfAbsent(asset, key -> new TreeMap<>());
        if (holding.state() == Holding.State.GONE) {
            holders.remove(node);
        } else {
            holders.put(node, holding.state());
        }
        if (asset.kind() == Asset.Kind.FILES) {
            filesByDigest.computeIfAbsent(asset.digest(), digest -> new HashSet<>()).add(asset);
        }
    }

    /** A node has started again, and will say what it still has. */
    void forget(String node) {
        byOwner.values()
                .forEach(assets -> assets.values().forEach(holders -> holders.remove(node)));
    }

    /** Drops what nodes drop when they learn of this record. */
    void prune(JobRecord job) {
        if (!job.isOpen()) {
            prune(job.id(), holding -> History.outlasts(holding, job));
        }
    }

    /** Drops an owner's other holdings. */
    void prune(String owner, Predicate<Holding> isKept) {
        Map<Asset, SortedMap<String, Holding.State>> assets = byOwner.get(owner);
        if (assets == null) {
            return;
        }
        assets.forEach(
                (asset, holders) -> {
                    holders.values().removeIf(state -> !isKept.test(new Holding(asset, state)));
                    if (holders.isEmpty()) {
                        filesByDigest.computeIfPresent(
                                asset.digest(),
                                (digest, all) -> all.remove(asset) && all.isEmpty() ? null : all);
                    }
                });
        assets.values().removeIf(Map::isEmpty);
        if (assets.isEmpty()) {
            byOwner.remove(owner);
        }
    }

    Holding.State state(Asset asset, String node) {
        return all(asset).getOrDefault(node, Holding.State.GONE);
    }

    /** Whether any node, even a lost one, has been asked to keep an asset. */
    boolean wasKept(Asset asset) {
        return all(asset).containsValue(Holding.State.KEPT);
    }

    /** Whether an asset is in reach. */
    boolean isHeld(Asset asset) {
        return all(asset).keySet().stream().anyMatch(membership::isPresent)
                || !holders(asset).isEmpty();
    }

    /**
     * The nodes in reach that have an asset. Where none has shipped files for this job, a copy for
     * another serves.
     */
    List<String> holders(Asset asset) {
        List<String> own = ownHolders(asset);
        return own.isEmpty() && asset.kind() == Asset.Kind.FILES
                ? holdersOfFiles(asset.digest())
                : own;
    }

    List<Peer> peers(Asset asset) {
        return holders(asset).stream().map(membership::peer).toList();
    }

    /** The nodes in reach that have these shipped files, for any job. */
    List<String> holdersOfFiles(Digest tree) {
        return filesByDigest.getOrDefault(tree, Set.of()).stream()
                .flatMap(asset -> ownHolders(asset).stream())
                .distinct()
                .sorted()
                .toList();
    }

    Set<String> owners() {
        return byOwner.keySet();
    }

    Set<Asset> of(String owner) {
        return byOwner.getOrDefault(owner, Map.of()).keySet();
    }

    private List<String> ownHolders(Asset asset) {
        return all(asset).keySet().stream().filter(membership::isPresent).toList();
    }

    private Map<String, Holding.State> all(Asset asset) {
        Map<String, Holding.State> holders =
                byOwner.getOrDefault(asset.owner(), Map.of()).get(asset);
        return holders == null ? Map.of() : holders;
    }
}
