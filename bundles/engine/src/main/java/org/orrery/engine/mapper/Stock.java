package org.orrery.engine.mapper;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.Peer;
import org.orrery.engine.history.History;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.JobRecord;

/** Which node has which asset. A lost node's holdings are remembered for its return. */
final class Stock {
    private static final int MAX_PATTERNS = 4_096;

    private final Membership membership;
    private final Map<String, Map<Asset, Map<String, Holding.State>>> byOwner =
            new LinkedHashMap<>();

    /** Jobs share shipped files, so a plan counts only the bytes that a node has for none. */
    private final Map<Digest, Set<Asset>> filesByDigest = new HashMap<>();

    /**
     * Most assets are on one node or two, so equal sets of holders are held once. None is ever
     * changed.
     */
    private final Map<Map<String, Holding.State>, Map<String, Holding.State>> patterns =
            new HashMap<>();

    Stock(Membership membership) {
        this.membership = membership;
    }

    void put(String node, Holding holding) {
        Asset asset = holding.asset();
        Map<String, Holding.State> holders = new HashMap<>(all(asset));
        holders.put(node, holding.state());
        byOwner.computeIfAbsent(asset.owner(), owner -> new LinkedHashMap<>())
                .put(asset, only(holders, (holder, state) -> state != Holding.State.GONE));
        if (asset.kind() == Asset.Kind.FILES) {
            filesByDigest.computeIfAbsent(asset.digest(), digest -> new HashSet<>()).add(asset);
        }
    }

    /** A node has started again, and will say what it still has. */
    void forget(String node) {
        byOwner.values()
                .forEach(
                        assets ->
                                assets.replaceAll(
                                        (asset, holders) ->
                                                holders.containsKey(node)
                                                        ? only(
                                                                holders,
                                                                (holder, state) ->
                                                                        !holder.equals(node))
                                                        : holders));
    }

    /** Drops what nodes drop when they learn of this record. */
    void prune(JobRecord job) {
        if (!job.isOpen()) {
            prune(job.id(), holding -> History.outlasts(holding, job));
        }
    }

    /** Drops an owner's other holdings. */
    void prune(String owner, Predicate<Holding> isKept) {
        Map<Asset, Map<String, Holding.State>> assets = byOwner.get(owner);
        if (assets == null) {
            return;
        }
        assets.replaceAll(
                (asset, holders) ->
                        only(holders, (holder, state) -> isKept.test(new Holding(asset, state))));
        assets.forEach(
                (asset, holders) -> {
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

    private Map<String, Holding.State> only(
            Map<String, Holding.State> holders, BiPredicate<String, Holding.State> isKept) {
        Map<String, Holding.State> kept = new TreeMap<>(holders);
        kept.entrySet().removeIf(each -> !isKept.test(each.getKey(), each.getValue()));
        if (patterns.size() >= MAX_PATTERNS) {
            patterns.clear();
        }
        return kept.size() > 2 ? kept : patterns.computeIfAbsent(kept, same -> same);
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
