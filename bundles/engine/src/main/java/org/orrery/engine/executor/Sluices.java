package org.orrery.engine.executor;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.api.transport.Peer;

/**
 * All that a node does for missions beside running their tasks: where items come in, and where they
 * go out.
 */
final class Sluices {
    private final Diary diary;
    private final Inlets inlets;
    private final Outlets outlets;

    Sluices(String node, Diary diary, Supplies supplies) {
        this.diary = diary;
        this.inlets = new Inlets(node, diary);
        this.outlets = new Outlets(node, diary, supplies);
    }

    /** Says whether the mapper should hear of that at once. */
    boolean apply(ExecutorEvent event, long nowNanos) {
        if (event instanceof ExecutorEvent.Arrived arrived) {
            inlets.arrived(arrived.lot(), nowNanos);
        } else if (event instanceof ExecutorEvent.InletTroubled troubled) {
            inlets.setTrouble(troubled.inlet(), troubled.reason());
            return true;
        } else if (event instanceof ExecutorEvent.HandedOver handed) {
            outlets.delivered(handed.lot(), nowNanos);
        } else if (event instanceof ExecutorEvent.DeliveryFailed failed) {
            outlets.failed(failed.lot(), failed.reason(), nowNanos);
        }
        return false;
    }

    Map<String, String> deliver(LocalMap map, long nowNanos, List<ExecutorEffect> effects) {
        return outlets.deliver(map, nowNanos, effects);
    }

    Map<String, String> troubles() {
        return inlets.troubles();
    }

    /** Ends a step. {@code turn} is the serial of the mapper's last beacon. */
    void tend(boolean isOpen, @Nullable LocalMap map, long turn, List<ExecutorEffect> effects) {
        if (diary.history().missions().records().isEmpty()) {
            return;
        }
        inlets.step(
                isOpen,
                map == null ? List.of() : map.peers().stream().map(Peer::node).sorted().toList(),
                map == null ? null : map.version().term().mapper(),
                turn,
                effects);
        outlets.keepRejects(effects);
    }
}
