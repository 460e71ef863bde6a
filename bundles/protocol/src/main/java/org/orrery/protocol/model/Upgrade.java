package org.orrery.protocol.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;

/**
 * A change that an operator has ordered for a cluster's nodes.
 *
 * @param name that of its file, or with neither a file nor anything to undo, of a feature that the
 *     nodes know
 * @param file a signed jar, as one blob
 * @param undoes the id of the rollout that this takes back
 * @param nodes the only ones that it is for; empty for all, also those that join later
 * @param by the operator's name
 * @param at the time by the mapper's clock, which is only shown
 */
public record Upgrade(
        String name,
        @Nullable Content file,
        @Nullable String undoes,
        List<String> nodes,
        String by,
        String at) {
    private static final int MAX_NAME_LENGTH = 255;

    public Upgrade {
        if (name.isEmpty() || name.length() > MAX_NAME_LENGTH || (file != null && undoes != null)) {
            throw new IllegalArgumentException(
                    "an upgrade needs a name of up to "
                            + MAX_NAME_LENGTH
                            + " characters, and has no file if it undoes another");
        }
        nodes = List.copyOf(nodes);
    }

    /** Whether it is for this node. */
    public boolean concerns(String node) {
        return nodes.isEmpty() || nodes.contains(node);
    }

    /**
     * How far its rollout has come. Between the two sides of a partition, the later of these wins.
     */
    public enum State {
        /** Nodes have it on trial, and can go back. */
        ROLLING,
        /** Every node goes back. */
        FAILED,
        /** Every node keeps it, and one that lacks it tries it by itself. */
        COMMITTED
    }
}
