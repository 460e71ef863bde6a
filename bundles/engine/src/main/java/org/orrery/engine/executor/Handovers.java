package org.orrery.engine.executor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.protocol.message.Handover;

/** Tells other nodes of the outputs that they wait for, and remembers what they have told us. */
final class Handovers {
    private final String node;
    private final Map<String, Handover> receivedBySender = new HashMap<>();
    private Map<String, Map<String, Digest>> sentByReader = Map.of();

    Handovers(String node) {
        this.node = node;
    }

    void received(Handover handover) {
        // An assignment has one output for ever, so an overtaken message is never wrong, and the
        // next repeat makes good whatever it lacks.
        receivedBySender.put(handover.from(), handover);
    }

    /** The output of the assignment {@code maker}, if one of {@code holders} has announced it. */
    @Nullable Digest output(String maker, List<String> holders) {
        for (String holder : holders) {
            Handover handover = receivedBySender.get(holder);
            if (handover != null && handover.outputs().containsKey(maker)) {
                return handover.outputs().get(maker);
            }
        }
        return null;
    }

    /** The handovers that say something new or, with {@code repeat}, all that the map calls for. */
    List<Handover> due(LocalMap map, Map<String, Execution> executions, boolean repeat) {
        Map<String, Map<String, Digest>> byReader = new TreeMap<>();
        for (Execution execution : executions.values()) {
            Digest output = execution.taskOutput();
            if (output != null) {
                for (String reader : map.readersOf(execution.attempt().assignment())) {
                    byReader.computeIfAbsent(reader, r -> new HashMap<>())
                            .put(execution.attempt().assignment(), output);
                }
            }
        }
        List<Handover> due = new ArrayList<>();
        byReader.forEach(
                (reader, outputs) -> {
                    Set<String> told = sentByReader.getOrDefault(reader, Map.of()).keySet();
                    if (repeat || !told.containsAll(outputs.keySet())) {
                        due.add(new Handover(node, reader, outputs));
                    }
                });
        sentByReader = byReader;
        return due;
    }
}
