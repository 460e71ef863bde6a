package org.orrery.engine.mapper;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.orrery.api.model.Member;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;

/**
 * A plan by node, so that finding its head costs the same however long it is and however far it has
 * got.
 */
final class Agenda {
    private final Plan plan;
    private final List<Queue> queues = new ArrayList<>();

    Agenda(Plan plan) {
        this.plan = plan;
        Map<String, IntStream.Builder> byNode = new HashMap<>();
        for (int place = 0; place < plan.placements().size(); place++) {
            for (Member member : plan.placements().get(place).members()) {
                byNode.computeIfAbsent(member.node(), node -> IntStream.builder()).add(place);
            }
        }
        byNode.values().forEach(places -> queues.add(new Queue(places.build().toArray())));
    }

    @SuppressWarnings("ReferenceEquality") // Comparing two plans would cost as much as the index.
    boolean isOf(Plan other) {
        return plan == other;
    }

    /** Tasks that were over may be open again. */
    void rewind() {
        queues.forEach(queue -> queue.over = 0);
    }

    /** In the plan's order, the first {@code length} placements of each node whose tasks wait. */
    List<Placement> head(Ledger ledger, int length) {
        BitSet head = new BitSet();
        for (Queue queue : queues) {
            int found = 0;
            for (int at = queue.over; at < queue.places.length && found < length; at++) {
                TaskRun task =
                        ledger.task(plan.placements().get(queue.places[at]).task()).orElse(null);
                if (task == null || !task.isOpen()) {
                    queue.over += at == queue.over ? 1 : 0;
                } else if (task.isWaiting()) {
                    head.set(queue.places[at]);
                    found++;
                }
            }
        }
        return head.stream().mapToObj(plan.placements()::get).toList();
    }

    private static final class Queue {
        final int[] places;

        /** How many at its start are of tasks that are over. */
        int over;

        Queue(int[] places) {
            this.places = places;
        }
    }
}
