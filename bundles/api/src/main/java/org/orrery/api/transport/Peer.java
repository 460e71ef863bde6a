package org.orrery.api.transport;

import java.util.List;

/**
 * Where a node is reached.
 *
 * @param urls its addresses, without a trailing slash. Any of them may lead nowhere from here, or
 *     to another machine. There are none if it has left the cluster
 */
public record Peer(String node, List<String> urls) {

    public Peer {
        urls = List.copyOf(urls);
    }
}
