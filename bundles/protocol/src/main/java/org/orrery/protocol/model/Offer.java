package org.orrery.protocol.model;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Link;
import org.orrery.api.model.Node;

/**
 * What a node is, and what it offers the cluster.
 *
 * @param annexes those that it is the host of, with their adapters' first guesses at their queues
 * @param urls its HTTP addresses, the likeliest first
 * @param links its own links, where their rates are known
 * @param plugins the names of its plug-ins, by kind
 * @param draining whether it is to be emptied; it is then also closed
 * @param notices what an operator should know of it, in words
 * @param uptake null until there has been a rollout
 */
public record Offer(
        Node node,
        List<Node> annexes,
        List<String> urls,
        long pid,
        List<Link> links,
        Map<String, List<String>> plugins,
        boolean draining,
        List<String> notices,
        @Nullable Uptake uptake) {
    /** The most addresses that a node announces. Any more are left out. */
    public static final int MAX_URLS = 8;

    public Offer {
        requireNonNull(node, "node");
        annexes = List.copyOf(annexes);
        if (node.isAnnex()
                || !annexes.stream()
                        .allMatch(
                                each ->
                                        each.isAnnex()
                                                && Node.hostOf(each.id()).equals(node.id()))) {
            throw new IllegalArgumentException(
                    node.id() + " may offer only itself and annexes of its own");
        }
        urls = List.copyOf(urls.subList(0, Math.min(urls.size(), MAX_URLS)));
        links = List.copyOf(links);
        plugins = Collections.unmodifiableMap(new TreeMap<>(plugins));
        notices = List.copyOf(notices);
    }

    /** That of a node which has no annex, and has seen no rollout. */
    public Offer(
            Node node,
            List<String> urls,
            long pid,
            List<Link> links,
            Map<String, List<String>> plugins,
            boolean draining,
            List<String> notices) {
        this(node, List.of(), urls, pid, links, plugins, draining, notices, null);
    }
}
