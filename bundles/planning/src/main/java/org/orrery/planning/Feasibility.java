package org.orrery.planning;

import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.api.plan.Restriction;

/**
 * The one rule for where a task may run. Schedulers and the mapper's check both use it, so they
 * cannot disagree, and it answers with a reason so that a user can be told.
 */
public final class Feasibility {
    /** How many nodes a reason names before it counts the rest. */
    private static final int NODES_NAMED = 4;

    private Feasibility() {}

    /** Why {@code node}, even when idle, cannot be a member of {@code task}; empty if it can. */
    public static Optional<String> refusal(
            Task task, Restriction restriction, int mode, int rank, Node node) {
        if (!task.nodes().isEmpty() && !task.nodes().contains(node.id())) {
            return Optional.of("not among its nodes (" + String.join(", ", task.nodes()) + ")");
        }
        Mode way = task.modes().get(mode);
        for (String label : way.needs()) {
            if (!node.labels().contains(label)) {
                return Optional.of("no label '" + label + "'");
            }
        }
        if (node.isAnnex() && (way.members() > 1 || way.fpgas() > 0 || task.isReplicated())) {
            return Optional.of("an annex takes no gang, replica or bitstream");
        }
        if (!node.isOpen()) {
            return Optional.ofNullable(node.closedBecause());
        }
        String earlier = restriction.modes().getOrDefault(mode, restriction.nodes().get(node.id()));
        return earlier != null ? Optional.of(earlier) : shortfall(node, way.demandOf(rank));
    }

    /** Why {@code nodes} can never fill one of a task's modes; empty if they can. */
    public static Optional<String> whyUnfilled(
            Task task, Restriction restriction, int mode, Collection<Node> nodes) {
        Mode way = task.modes().get(mode);
        // Any node that could hold an FPGA member could hold a plain one instead.
        return lack(task, restriction, mode, way.members() - 1, way.fpgas(), nodes)
                .or(() -> lack(task, restriction, mode, 0, way.members(), nodes))
                .map(why -> way.name() == null ? why : "mode " + way.name() + ": " + why);
    }

    /** Why {@code nodes} can never run {@code task} in any mode; empty if they can. */
    public static Optional<String> whyNowhere(
            Task task, Restriction restriction, Collection<Node> nodes) {
        StringJoiner reasons = new StringJoiner("; ");
        for (int mode = 0; mode < task.modes().size(); mode++) {
            Optional<String> why = whyUnfilled(task, restriction, mode, nodes);
            if (why.isEmpty()) {
                return why;
            }
            reasons.add(why.get());
        }
        return Optional.of(reasons.toString());
    }

    /** A reason for each of a task's modes that {@code nodes} can never fill. */
    public static List<String> unfilledModes(
            Task task, Restriction restriction, Collection<Node> nodes) {
        return IntStream.range(0, task.modes().size())
                .boxed()
                .flatMap(mode -> whyUnfilled(task, restriction, mode, nodes).stream())
                .toList();
    }

    private static Optional<String> lack(
            Task task,
            Restriction restriction,
            int mode,
            int rank,
            int wanted,
            Collection<Node> nodes) {
        Map<String, Set<String>> nodesByReason = new LinkedHashMap<>();
        int able = 0;
        for (Iterator<Node> rest = nodes.iterator(); able < wanted && rest.hasNext(); ) {
            Node node = rest.next();
            Optional<String> refusal = refusal(task, restriction, mode, rank, node);
            able += refusal.isEmpty() ? 1 : 0;
            refusal.ifPresent(
                    reason ->
                            nodesByReason
                                    .computeIfAbsent(reason, key -> new LinkedHashSet<>())
                                    .add(node.id()));
        }
        if (able >= wanted) {
            return Optional.empty();
        }
        StringJoiner reasons = new StringJoiner("; ").setEmptyValue("there are no nodes");
        if (wanted > 1) {
            reasons.add(
                    "it needs %d nodes%s, and %d can take part"
                            .formatted(
                                    wanted,
                                    task.modes().get(mode).hasFpga(rank) ? " with an FPGA" : "",
                                    able));
        }
        nodesByReason.forEach((reason, ids) -> reasons.add(some(ids) + ": " + reason));
        return Optional.of(reasons.toString());
    }

    private static Optional<String> shortfall(Node node, Resources needs) {
        Resources has = node.capacity();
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
        return new TreeMap<>(needs.devices())
                .entrySet().stream()
                        .filter(
                                kind ->
                                        has.devices().getOrDefault(kind.getKey(), 0)
                                                < kind.getValue())
                        .findFirst()
                        .map(kind -> deviceShortfall(node, kind.getKey(), kind.getValue()));
    }

    private static String deviceShortfall(Node node, String kind, int wanted) {
        int count = node.capacity().devices().getOrDefault(kind, 0);
        return node.devices().stream()
                .filter(device -> device.kind().equals(kind) && !device.works())
                .findFirst()
                .map(
                        device ->
                                "its "
                                        + kind
                                        + " "
                                        + device.name()
                                        + " is out of use: "
                                        + device.fault())
                .orElse(
                        count == 0
                                ? "no device '" + kind + "'"
                                : "too few devices '"
                                        + kind
                                        + "' ("
                                        + count
                                        + " of "
                                        + wanted
                                        + ")");
    }

    private static String some(Set<String> ids) {
        String named = ids.stream().limit(NODES_NAMED).collect(Collectors.joining(", "));
        return ids.size() <= NODES_NAMED
                ? named
                : named + " and " + (ids.size() - NODES_NAMED) + " more";
    }
}
