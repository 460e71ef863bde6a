package org.orrery.api.message;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.orrery.api.model.Link;
import org.orrery.api.model.Node;

/**
 * What a node is, and what it offers the cluster.
 *
 * @param url its HTTP address
 * @param links its own links, where their rates are known
 * @param plugins the names of its plug-ins, by kind
 */
public record Offer(
        Node node, String url, long pid, List<Link> links, Map<String, List<String>> plugins) {
    public Offer {
        links = List.copyOf(links);
        plugins = Collections.unmodifiableMap(new TreeMap<>(plugins));
    }
}
