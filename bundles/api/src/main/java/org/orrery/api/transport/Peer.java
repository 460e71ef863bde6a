package org.orrery.api.transport;

/**
 * Where a node is reached.
 *
 * @param url its HTTP address, without a trailing slash
 */
public record Peer(String node, String url) {}
