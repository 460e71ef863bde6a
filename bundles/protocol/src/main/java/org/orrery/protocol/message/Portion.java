package org.orrery.protocol.message;

import java.util.List;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.mission.Item;

/**
 * Items of one lot that lie in one tree, and where that is.
 *
 * @param isWhole whether they are all the tree's files
 */
public record Portion(Asset asset, List<Item> items, boolean isWhole, List<String> holders) {
    public Portion {
        items = List.copyOf(items);
        holders = List.copyOf(holders);
    }
}
