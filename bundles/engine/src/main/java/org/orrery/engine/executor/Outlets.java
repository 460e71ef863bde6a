package org.orrery.engine.executor;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.orrery.engine.history.MissionFacts;
import org.orrery.protocol.history.Delivered;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.message.AssignmentMap.Delivery;
import org.orrery.protocol.message.Portion;
import org.orrery.protocol.mission.Outlet;
import org.orrery.protocol.mission.Reject;
import org.orrery.protocol.mission.Serial;

/**
 * Hands over the lots that the map has this node deliver, and keeps copies of items that are set
 * aside.
 */
final class Outlets {
    private static final long RETRY_NANOS = Duration.ofSeconds(2).toNanos();

    private final String node;
    private final Diary diary;
    private final Supplies supplies;
    private final Map<Serial, Outlet> underWay = new HashMap<>();
    private final Map<Serial, Setback> setbacks = new HashMap<>();
    private Set<Reject> seen = Set.of();
    private long revision;

    Outlets(String node, Diary diary, Supplies supplies) {
        this.node = node;
        this.diary = diary;
        this.supplies = supplies;
    }

    /**
     * Does its part of a pass, and returns why deliveries wait, by their lots' keys. Each outlet
     * gets its lots in order.
     */
    Map<String, String> deliver(LocalMap map, long nowNanos, List<ExecutorEffect> effects) {
        Map<String, String> waits = new HashMap<>();
        Set<Outlet> busy = new HashSet<>(underWay.values());
        setbacks.keySet().retainAll(map.deliveries().stream().map(Delivery::lot).toList());
        for (Delivery delivery : map.deliveries()) {
            Serial lot = delivery.lot();
            if (diary.history().missions().isReleased(lot)
                    || diary.history().find(Delivered.keyOf(lot), Delivered.class).isPresent()) {
                continue;
            }
            boolean isHere = true;
            for (Portion portion : delivery.portions()) {
                Cargo files = new Cargo.Files(portion.asset().digest(), null);
                isHere &= supplies.want(files, portion.asset(), portion.holders());
                supplies.trouble(files)
                        .ifPresent(
                                why ->
                                        waits.put(
                                                Lot.keyOf(lot),
                                                "cannot fetch items to deliver: " + why));
            }
            Setback setback = setbacks.get(lot);
            if (setback != null) {
                waits.put(Lot.keyOf(lot), "cannot deliver: " + setback.reason());
            }
            if (busy.add(delivery.outlet())
                    && isHere
                    && !underWay.containsKey(lot)
                    && (setback == null || nowNanos - setback.atNanos() >= RETRY_NANOS)) {
                underWay.put(lot, delivery.outlet());
                effects.add(
                        new ExecutorEffect.Deliver(
                                lot,
                                delivery.outlet(),
                                delivery.portions().stream()
                                        .flatMap(portion -> portion.items().stream())
                                        .toList()));
            }
        }
        return waits;
    }

    void delivered(Serial lot, long nowNanos) {
        underWay.remove(lot);
        diary.addDurably(new Delivered(lot), nowNanos);
    }

    void failed(Serial lot, String reason, long nowNanos) {
        underWay.remove(lot);
        setbacks.put(lot, new Setback(reason, nowNanos));
    }

    /**
     * This must come before any sweep of the same step, since a rejected item may have been
     * released with that.
     */
    void keepRejects(List<ExecutorEffect> effects) {
        MissionFacts facts = diary.history().missions();
        if (revision == facts.revision()) {
            return;
        }
        revision = facts.revision();
        Set<Reject> listed = new HashSet<>();
        for (MissionRecord record : facts.records()) {
            String mission = record.mission().name();
            facts.logbooks(mission).stream()
                    .flatMap(logbook -> logbook.rejects().stream())
                    .filter(
                            reject ->
                                    reject.nodes().contains(node)
                                            && listed.add(reject)
                                            && !seen.contains(reject))
                    .forEach(reject -> effects.add(new ExecutorEffect.SetAside(mission, reject)));
        }
        seen = listed;
    }

    private record Setback(String reason, long atNanos) {}
}
