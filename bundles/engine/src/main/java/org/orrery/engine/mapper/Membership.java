package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.orrery.api.cluster.NodeView;
import org.orrery.api.message.Report;
import org.orrery.api.model.Node;
import org.orrery.api.transport.Peer;

/** The nodes that have reported, and how long each has been silent. */
final class Membership {
    /** What a report says of its node. */
    enum News {
        /** A later report has been heard. */
        STALE,
        FRESH,
        /** The node has started again, and has forgotten its assignments. */
        RESTARTED
    }

    private final SortedMap<String, Entry> entries = new TreeMap<>();
    private boolean changed;
    private @Nullable Long agedAtNanos;

    News hear(Report report, long nowNanos) {
        Entry known = entries.get(report.node());
        if (known != null && isStale(report, known)) {
            return News.STALE;
        }
        entries.put(report.node(), new Entry(report, nowNanos, NodeView.State.UP));
        boolean restarted = known != null && known.report().boot() != report.boot();
        changed |=
                known == null
                        || restarted
                        || known.isLost()
                        || !known.report().offer().equals(report.offer());
        return restarted ? News.RESTARTED : News.FRESH;
    }

    /** Lets time pass, and returns the nodes that it has lost. */
    List<String> age(long nowNanos, MapperSettings settings) {
        long suspectNanos = settings.suspectAfter().toNanos();
        // If the mapper was itself paused, the silence was its own: everyone starts afresh.
        boolean paused = agedAtNanos != null && nowNanos - agedAtNanos >= suspectNanos;
        agedAtNanos = nowNanos;
        List<String> lost = new ArrayList<>();
        entries.replaceAll(
                (node, entry) -> {
                    long silence = nowNanos - entry.heardAtNanos();
                    if (entry.isLost() || silence < suspectNanos) {
                        return entry;
                    }
                    if (paused) {
                        return new Entry(entry.report(), nowNanos, entry.state());
                    }
                    if (silence < settings.lostAfter().toNanos()) {
                        return entry.in(NodeView.State.SUSPECT);
                    }
                    lost.add(node);
                    return entry.in(NodeView.State.LOST);
                });
        changed |= !lost.isEmpty();
        return lost;
    }

    /** Whether a node has come, gone or changed its offer since the last call. */
    boolean takeChanged() {
        boolean was = changed;
        changed = false;
        return was;
    }

    Collection<Entry> all() {
        return entries.values();
    }

    /** The last reports of the nodes that are not lost. */
    List<Report> live() {
        return entries.values().stream()
                .filter(entry -> !entry.isLost())
                .map(Entry::report)
                .toList();
    }

    List<Node> liveNodes() {
        return live().stream().map(report -> report.offer().node()).toList();
    }

    Optional<Report> live(String node) {
        return Optional.ofNullable(entries.get(node))
                .filter(entry -> !entry.isLost())
                .map(Entry::report);
    }

    /** Those of {@code nodes} that are not lost. */
    List<String> liveAmong(Collection<String> nodes) {
        return nodes.stream().filter(node -> live(node).isPresent()).toList();
    }

    /** The address of a node that has reported. */
    Peer peer(String node) {
        return new Peer(node, last(node).offer().url());
    }

    /** The last report of a node that has reported. */
    Report last(String node) {
        return requireNonNull(entries.get(node)).report();
    }

    private static boolean isStale(Report report, Entry known) {
        if (report.boot() == known.report().boot()) {
            return report.serial() <= known.report().serial();
        }
        // A node whose disk was wiped counts its boots from 1 again, and must be able to return.
        return report.boot() < known.report().boot() && !known.isLost();
    }

    record Entry(Report report, long heardAtNanos, NodeView.State state) {
        boolean isLost() {
            return state == NodeView.State.LOST;
        }

        Entry in(NodeView.State next) {
            return new Entry(report, heardAtNanos, next);
        }
    }
}
