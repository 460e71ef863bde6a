package org.orrery.node.internal.home;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.orrery.api.model.Digest;
import org.orrery.protocol.mission.Item;
import org.orrery.store.FileStore;

/** Copies items out of the store. */
public final class ItemFiles {
    private ItemFiles() {}

    /**
     * Each appears in the folder under its {@linkplain Item#fileName file name}, and only when it
     * is whole.
     */
    public static void copy(FileStore store, List<Item> items, Path folder, boolean durably)
            throws IOException {
        // Two tasks of one run may have made the very same tree, whose files are then two items
        // each.
        List<Item> left = new ArrayList<>(items);
        while (!left.isEmpty()) {
            Digest tree = left.get(0).tree();
            Map<String, String> names = new HashMap<>();
            left.removeIf(
                    item ->
                            item.tree().equals(tree)
                                    && names.putIfAbsent(item.path(), item.fileName()) == null);
            store.checkOutAs(tree, names, folder, durably);
        }
    }
}
