package org.orrery.planning;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Node;
import org.orrery.api.model.Task;
import org.orrery.api.plan.Restriction;

/**
 * One shape that a waiting task's placement may have. A gang's members and a vote's replicas are
 * placed alike: so many different nodes, at one time.
 *
 * @param mode an index into the task's modes
 * @param width how many nodes it takes
 * @param turns how often they run the task, one run after another
 * @param among the only nodes that may take part, or null for any that are able
 */
public record Formation(int mode, int width, int turns, @Nullable Set<String> among) {
    private static final List<Formation> PLAIN = List.of(new Formation(0, 1, 1, null));

    /** All that a task may be placed in. */
    public static List<Formation> of(Task task, Restriction restriction, Collection<Node> nodes) {
        Restriction.Poll poll = restriction.poll();
        if (poll != null) {
            return List.of(new Formation(poll.mode(), poll.runs(), 1, poll.electors()));
        }
        if (task.isReplicated()) {
            return widestElectorates(task, restriction, nodes);
        }
        List<Mode> modes = task.modes();
        return modes.size() == 1 && modes.get(0).members() == 1
                ? PLAIN
                : IntStream.range(0, modes.size())
                        .mapToObj(mode -> new Formation(mode, modes.get(mode).members(), 1, null))
                        .toList();
    }

    /** Whether a node is one of those that may take part. */
    public boolean includes(String node) {
        return among == null || among.contains(node);
    }

    /**
     * Outputs compare only within one mode and one architecture, and more voters are worth more
     * than speed.
     */
    private static List<Formation> widestElectorates(
            Task task, Restriction restriction, Collection<Node> nodes) {
        NavigableMap<Integer, List<Formation>> byVoters = new TreeMap<>();
        for (int mode = 0; mode < task.modes().size(); mode++) {
            Map<Set<String>, Set<String>> byArchitecture = new LinkedHashMap<>();
            for (Node node : nodes) {
                if (Feasibility.refusal(task, restriction, mode, 0, node).isEmpty()) {
                    byArchitecture
                            .computeIfAbsent(node.architecture(), key -> new HashSet<>())
                            .add(node.id());
                }
            }
            for (Set<String> electors : byArchitecture.values()) {
                int size = electors.size();
                byVoters.computeIfAbsent(
                                Math.min(size, Task.MAX_REPLICAS), key -> new ArrayList<>())
                        .add(
                                new Formation(
                                        mode,
                                        Math.min(size, task.replicas()),
                                        size == 1 ? task.replicas() : 1,
                                        electors));
            }
        }
        return byVoters.isEmpty() ? List.of() : byVoters.lastEntry().getValue();
    }
}
