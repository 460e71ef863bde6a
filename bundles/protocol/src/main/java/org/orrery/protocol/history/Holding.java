package org.orrery.protocol.history;

import static java.util.Objects.requireNonNull;

/** What a node has of an asset. It goes only from that node to its mapper, and in order. */
public record Holding(Asset asset, State state) implements Fact {
    public Holding {
        requireNonNull(asset, "asset");
        requireNonNull(state, "state");
    }

    /** The key of a node's holding of {@code asset}. */
    public static String keyOf(Asset asset) {
        return "holding/" + asset.owner() + "/" + asset.kind() + "/" + asset.digest();
    }

    @Override
    public String key() {
        return keyOf(asset);
    }

    @Override
    public boolean supersedes(Fact known) {
        return !equals(known);
    }

    /** How surely a node has an asset. */
    public enum State {
        /** It was damaged, or has been deleted. */
        GONE,
        /** All of it is there. */
        HELD,
        /** It would outlast a power cut, and stays after the job is done. */
        KEPT
    }
}
