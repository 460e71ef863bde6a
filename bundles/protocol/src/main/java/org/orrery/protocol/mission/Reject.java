package org.orrery.protocol.mission;

import java.util.List;

/**
 * An item that an application has set aside.
 *
 * @param job the last run that failed on it
 * @param nodes those that had it then, each of which keeps a copy
 */
public record Reject(String application, Item item, String job, String reason, List<String> nodes) {
    public Reject {
        nodes = List.copyOf(nodes);
    }
}
