package org.orrery.engine.mission;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.orrery.protocol.mission.Serials;

/**
 * The items that one application's runs have failed on. A batch that fails twice is halved until
 * the item at fault runs alone. A new mapper starts again from whole batches, which costs only
 * runs.
 */
final class Suspects {
    /** The runs that an item fails alone before it is set aside. */
    static final int MAX_LONE_FAILURES = 3;

    /** For each such run it sits out this long, in case the fault was a passing one. */
    private static final long PAUSE_NANOS = Duration.ofSeconds(1).toNanos();

    private final List<Group> groups = new ArrayList<>();

    /** The items that may run only as their group. */
    Serials items() {
        return groups.stream().map(Group::items).reduce(Serials.NONE, Serials::plus);
    }

    /** The groups that may run now. */
    Stream<Serials> due(long nowNanos) {
        return groups.stream()
                .filter(group -> nowNanos - group.dueAtNanos() >= 0)
                .map(Group::items);
    }

    /**
     * A run has failed on these. Says whether they are a single item that is now to be set aside.
     */
    boolean failed(List<Stay> batch, long nowNanos) {
        Serials items = Stay.idsOf(batch);
        Group before =
                groups.stream()
                        .filter(group -> group.items().meets(items))
                        .findFirst()
                        .orElse(null);
        groups.remove(before);
        if (batch.size() == 1) {
            int failures = 1 + (before == null ? 0 : before.loneFailures());
            if (failures == MAX_LONE_FAILURES) {
                return true;
            }
            groups.add(new Group(items, failures, nowNanos + failures * PAUSE_NANOS));
        } else if (before == null) {
            groups.add(new Group(items, 0, nowNanos));
        } else {
            int half = batch.size() / 2;
            groups.add(new Group(Stay.idsOf(batch.subList(0, half)), 0, nowNanos));
            groups.add(new Group(Stay.idsOf(batch.subList(half, batch.size())), 0, nowNanos));
        }
        return false;
    }

    /** Forgets the groups of which nothing is left to run. */
    void tidy(Predicate<Serials> isAnyUnread) {
        groups.removeIf(group -> !isAnyUnread.test(group.items()));
    }

    private record Group(Serials items, int loneFailures, long dueAtNanos) {}
}
