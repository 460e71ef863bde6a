package org.orrery.protocol.history;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.mission.Item;
import org.orrery.protocol.mission.Run;
import org.orrery.protocol.mission.Serial;
import org.orrery.protocol.mission.Serials;

/**
 * Items that were journalled together: what one look at a folder found, or what one run made. It
 * owns their files, and never changes.
 *
 * @param buffer null if they are only delivered
 * @param items one or more, with ids in a row
 * @param maker null if they came from outside. Otherwise they count only once a {@link Logbook} has
 *     booked them
 * @param ageSeconds as that of a {@link JobRecord}
 */
public record Lot(
        String mission,
        @Nullable String buffer,
        List<Item> items,
        @Nullable Receipt maker,
        double ageSeconds)
        implements Fact {
    /** A lot has to fit in one message. */
    public static final int MAX_ITEMS = 20_000;

    public Lot {
        items = List.copyOf(items);
        Objects.checkIndex(0, items.size());
    }

    /** The key of the lot whose first item is {@code id}. */
    public static String keyOf(Serial id) {
        return "lot/" + id;
    }

    @Override
    public String key() {
        return keyOf(id());
    }

    @Override
    public boolean supersedes(Fact known) {
        return false;
    }

    /** That of its first item. */
    public Serial id() {
        return items.get(0).id();
    }

    /** Those of all its items. */
    public Serials ids() {
        return Serials.range(id(), items.size());
    }

    /** The tree that holds one of its items. */
    public Asset assetOf(Item item) {
        return Asset.items(id(), item.tree());
    }

    /** The trees that hold its items. */
    public List<Asset> assets() {
        return items.stream()
                .map(Item::tree)
                .distinct()
                .map(tree -> Asset.items(id(), tree))
                .toList();
    }

    /** This lot with another age. */
    public Lot atAge(double seconds) {
        return new Lot(mission, buffer, items, maker, seconds);
    }

    /**
     * All that any mapper needs to commit a run that has succeeded.
     *
     * @param events those that its tasks raised
     * @param responseSeconds since it was due
     */
    public record Receipt(Run run, List<String> events, double responseSeconds, int preemptions) {
        public Receipt {
            events = List.copyOf(events);
        }
    }
}
