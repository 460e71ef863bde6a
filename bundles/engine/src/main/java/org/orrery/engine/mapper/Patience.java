package org.orrery.engine.mapper;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import org.orrery.api.model.Input;
import org.orrery.api.model.Task;

/** The inputs of one task that have a {@code wait}, and the rules for going on without them. */
final class Patience {
    private static final Patience NONE = new Patience(Map.of(), List.of());

    private final Map<TaskRun, Input.Patience> optional;
    private final List<Group> groups;

    private Patience(Map<TaskRun, Input.Patience> optional, List<Group> groups) {
        this.optional = optional;
        this.groups = groups;
    }

    static Patience of(Task task, Function<String, TaskRun> tasks) {
        if (task.inputs().stream().allMatch(input -> input.patience() == null)) {
            return NONE;
        }
        // Of several files from one predecessor, the one that is most needed decides.
        Map<TaskRun, Input.Patience> optional = new LinkedHashMap<>();
        for (Input input : task.inputs()) {
            if (input.patience() != null) {
                optional.merge(
                        tasks.apply(input.from()),
                        input.patience(),
                        (one, other) -> one.seconds() >= other.seconds() ? one : other);
            }
        }
        task.inputs().stream()
                .filter(input -> input.patience() == null)
                .forEach(input -> optional.remove(tasks.apply(input.from())));

        Map<Input.Patience, List<TaskRun>> members = new LinkedHashMap<>();
        optional.forEach(
                (from, patience) ->
                        members.computeIfAbsent(patience, key -> new ArrayList<>()).add(from));
        List<TaskRun> all = task.predecessors().stream().map(tasks).toList();
        List<Group> groups = new ArrayList<>();
        members.forEach(
                (patience, group) ->
                        groups.add(
                                new Group(
                                        group,
                                        group.size() > 1 ? group : all,
                                        (long) (patience.seconds() * 1e9))));
        return new Patience(optional, groups);
    }

    boolean isNone() {
        return optional.isEmpty();
    }

    boolean canDoWithout(TaskRun predecessor) {
        return optional.containsKey(predecessor);
    }

    /**
     * A failed predecessor of a group that nothing is left to start the wait of, if there is such a
     * group.
     */
    Optional<TaskRun> blocker(Predicate<TaskRun> isDoomed) {
        return groups.stream()
                .filter(group -> group.anchors().stream().allMatch(isDoomed))
                .map(group -> group.members().get(0))
                .findFirst();
    }

    /**
     * When the wait ends for each predecessor whose wait has begun.
     *
     * @param thereSinceNanos for the predecessors whose outputs are in reach
     */
    Map<TaskRun, Long> deadlines(Function<TaskRun, OptionalLong> thereSinceNanos) {
        Map<TaskRun, Long> deadlines = new HashMap<>();
        for (Group group : groups) {
            group.anchors().stream()
                    .flatMapToLong(anchor -> thereSinceNanos.apply(anchor).stream())
                    .min()
                    .ifPresent(
                            first ->
                                    group.members()
                                            .forEach(
                                                    member ->
                                                            deadlines.put(
                                                                    member,
                                                                    first + group.nanos())));
        }
        return deadlines;
    }

    /** Inputs that were written as one entry. Their wait begins when the first anchor is there. */
    private record Group(List<TaskRun> members, List<TaskRun> anchors, long nanos) {}
}
