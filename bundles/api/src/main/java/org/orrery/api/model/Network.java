package org.orrery.api.model;

import java.util.List;

/** Nodes and the known links between them. A pair without a link uses the widest path. */
public record Network(List<Node> nodes, List<Link> links) {
    public Network {
        nodes = List.copyOf(nodes);
        links = List.copyOf(links);
    }
}
