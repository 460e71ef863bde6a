package org.orrery.planning;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;

/**
 * The one rule for where a task may run. Schedulers and the mapper's check both use it, so they
 * cannot disagree, and it answers with a reason so that a user can be told.
 */
public final class Feasibility {
    /** How many nodes a reason names before it counts the rest. */
    private static final int NODES_NAMED = 4;

    private Feasibility() {}

    /**
     * Why {@code node}, even when idle, cannot run {@code task} in {@code mode}; empty if it can.
     */
    public static Optional<String> refusal(Task task, Mode mode, Node node) {
        if (!task.nodes().isEmpty() && !task.nodes().contains(node.id())) {
            return Optional.of("not among its nodes (" + String.join(", ", task.nodes()) + ")");
        }
        for (String label : mode.needs()) {
            if (!node.labels().contains(label)) {
                return Optional.of("no label '" + label + "'");
            }
        }
        return node.isOpen()
                ? shortfall(node.capacity(), mode.demand())
                : Optional.ofNullable(node.closedBecause());
    }

    /** Why none of {@code nodes} can ever run {@code task}; empty if one can. */
    public static Optional<String> whyNowhere(Task task, Collection<Node> nodes) {
        Map<String, Set<String>> nodesByReason = new LinkedHashMap<>();
        for (Mode mode : task.modes()) {
            for (Node node : nodes) {
                Optional<String> refusal = refusal(task, mode, node);
                if (refusal.isEmpty()) {
                    return Optional.empty();
                }
                nodesByReason
                        .computeIfAbsent(refusal.get(), r -> new LinkedHashSet<>())
                        .add(node.id());
            }
        }
        StringJoiner reasons = new StringJoiner("; ").setEmptyValue("there are no nodes");
        nodesByReason.forEach((reason, ids) -> reasons.add(some(ids) + ": " + reason));
        return Optional.of(reasons.toString());
    }

    private static Optional<String> shortfall(Resources has, Resources needs) {
        if (has.covers(needs)) {
            return Optional.empty();
        }
        if (has.slots() < needs.slots()) {
            return Optional.of("too few slots (" + has.slots() + " of " + needs.slots() + ")");
        }
        if (has.memoryBytes() < needs.memoryBytes()) {
            return Optional.of(
                    "too little memory ("
                            + has.memoryBytes()
                            + " of "
                            + needs.memoryBytes()
                            + " bytes)");
        }
        return Optional.of("too few devices (it needs " + new TreeMap<>(needs.devices()) + ")");
    }

    private static String some(Set<String> ids) {
        String named = ids.stream().limit(NODES_NAMED).collect(Collectors.joining(", "));
        return ids.size() <= NODES_NAMED
                ? named
                : named + " and " + (ids.size() - NODES_NAMED) + " more";
    }
}
