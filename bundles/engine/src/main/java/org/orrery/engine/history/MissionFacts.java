package org.orrery.engine.history;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Delivered;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.Logbook;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.mission.Item;
import org.orrery.protocol.mission.Serial;
import org.orrery.protocol.mission.Serials;

/** The part of a history that concerns missions, indexed. */
public final class MissionFacts {
    private final SortedMap<String, MissionRecord> records = new TreeMap<>();
    private final Map<String, SortedMap<String, Logbook>> logbooks = new HashMap<>();
    private final NavigableMap<Serial, Lot> lots = new TreeMap<>();
    private final Map<String, Set<Serial>> lotsByMission = new HashMap<>();
    private final Map<String, Set<Serial>> lotsByJob = new HashMap<>();

    /** The lots of which anything is known, if only that this node holds their files. */
    private final NavigableSet<Serial> mentioned = new TreeSet<>();

    private Serials released = Serials.NONE;
    private long revision;

    MissionFacts() {}

    /** By name. */
    public Collection<MissionRecord> records() {
        return Collections.unmodifiableCollection(records.values());
    }

    /** The record of the mission of this name. */
    public Optional<MissionRecord> record(String name) {
        return Optional.ofNullable(records.get(name));
    }

    /** A mission's logbooks, by their authors. */
    public List<Logbook> logbooks(String mission) {
        return List.copyOf(logbooks.getOrDefault(mission, Collections.emptySortedMap()).values());
    }

    /** A mission's lots that have not been released, in the order in which they were learnt. */
    public List<Lot> lots(String mission) {
        return resolve(lotsByMission, mission);
    }

    /** The same, of those that a run has made, by the id of its job. */
    public List<Lot> lotsMadeBy(String job) {
        return resolve(lotsByJob, job);
    }

    /** The lot that holds an item. */
    public Optional<Lot> lotOf(Serial item) {
        return Optional.ofNullable(lots.floorEntry(item))
                .map(Map.Entry::getValue)
                .filter(
                        lot ->
                                lot.id().series().equals(item.series())
                                        && item.number() - lot.id().number() < lot.items().size());
    }

    /** The lot that owns an asset, if one does. */
    public Optional<Lot> lotOf(Asset asset) {
        return asset.kind() == Asset.Kind.ITEMS
                ? lotOf(Serial.parse(asset.owner()))
                : Optional.empty();
    }

    /** These items by the trees that hold them, unless the lot of one is unknown. */
    public Optional<Map<Asset, List<Item>>> find(Serials items) {
        Map<Asset, List<Item>> found = new LinkedHashMap<>();
        for (Serial id : items.stream().toList()) {
            Lot lot = lotOf(id).orElse(null);
            if (lot == null) {
                return Optional.empty();
            }
            Item item = lot.items().get((int) (id.number() - lot.id().number()));
            found.computeIfAbsent(lot.assetOf(item), asset -> new ArrayList<>()).add(item);
        }
        return Optional.of(found);
    }

    /** Whether a lot has been released. */
    public boolean isReleased(Serial lot) {
        return released.contains(lot);
    }

    /** Rises with each record, lot or logbook that is learnt. */
    public long revision() {
        return revision;
    }

    /** The record of the mission that owns an asset, if one does. */
    public Optional<MissionRecord> recordOf(Asset asset) {
        return records.values().stream()
                .filter(record -> record.key().equals(asset.owner()))
                .findAny();
    }

    /**
     * Whether a fact is about a lot that has been released, or a file that its mission has done
     * with.
     */
    boolean isSpent(Fact fact) {
        Serial lot = lotIn(fact);
        return lot != null
                ? isReleased(lot)
                : fact instanceof Holding holding
                        && recordOf(holding.asset())
                                .filter(
                                        record ->
                                                record.assets().noneMatch(holding.asset()::equals))
                                .isPresent();
    }

    /** Takes in a fact that is news, and returns the lots that it releases. */
    List<Serial> learn(Fact fact) {
        Optional.ofNullable(lotIn(fact)).ifPresent(mentioned::add);
        if (fact instanceof MissionRecord record) {
            revision++;
            records.put(record.mission().name(), record);
        } else if (fact instanceof Lot lot) {
            revision++;
            lots.put(lot.id(), lot);
            index(lotsByMission, lot.mission(), lot.id());
            if (lot.maker() != null) {
                index(lotsByJob, lot.maker().run().job(), lot.id());
            }
        } else if (fact instanceof Logbook logbook) {
            revision++;
            logbooks.computeIfAbsent(logbook.mission(), name -> new TreeMap<>())
                    .put(logbook.author(), logbook);
            return release(logbook.released().minus(released));
        }
        return List.of();
    }

    private List<Serial> release(Serials items) {
        released = released.plus(items);
        List<Serial> spent =
                items.ranges()
                        .flatMap(range -> mentioned.subSet(range.first(), range.end()).stream())
                        .toList();
        for (Serial id : spent) {
            mentioned.remove(id);
            Lot lot = lots.remove(id);
            if (lot != null) {
                unindex(lotsByMission, lot.mission(), id);
                if (lot.maker() != null) {
                    unindex(lotsByJob, lot.maker().run().job(), id);
                }
            }
        }
        return spent;
    }

    private List<Lot> resolve(Map<String, Set<Serial>> index, String key) {
        return index.getOrDefault(key, Set.of()).stream()
                .map(id -> requireNonNull(lots.get(id)))
                .toList();
    }

    private static void index(Map<String, Set<Serial>> index, String key, Serial lot) {
        index.computeIfAbsent(key, absent -> new LinkedHashSet<>()).add(lot);
    }

    private static void unindex(Map<String, Set<Serial>> index, String key, Serial lot) {
        Set<Serial> rest = requireNonNull(index.get(key));
        rest.remove(lot);
        if (rest.isEmpty()) {
            index.remove(key);
        }
    }

    private static @Nullable Serial lotIn(Fact fact) {
        if (fact instanceof Lot lot) {
            return lot.id();
        }
        if (fact instanceof Delivered delivered) {
            return delivered.lot();
        }
        return fact instanceof Holding holding && holding.asset().kind() == Asset.Kind.ITEMS
                ? Serial.parse(holding.asset().owner())
                : null;
    }

    /** Whether a fact is about a mission. */
    public static boolean concerns(Fact fact) {
        return fact instanceof MissionRecord
                || fact instanceof Lot
                || fact instanceof Logbook
                || fact instanceof Delivered;
    }
}
