package org.orrery.protocol.message;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/**
 * What a node knows of who belongs to the cluster, for those that have shown that they do not.
 *
 * @param roll the newest that it has, as the authority signed it
 * @param twins by name, the site of each node that runs under the name of an older one, and is to
 *     stop. Only a candidate's word counts for these
 */
public record Notice(String sender, String roll, Map<String, Integer> twins) implements Message {
    public Notice {
        requireNonNull(roll, "roll");
        twins = Map.copyOf(twins);
    }
}
