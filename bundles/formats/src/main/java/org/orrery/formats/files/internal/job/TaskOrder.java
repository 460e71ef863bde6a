package org.orrery.formats.files.internal.job;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.orrery.api.model.Input;
import org.orrery.api.model.Task;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.internal.syntax.Numbers;
import org.orrery.formats.files.internal.syntax.Places;

/** Puts tasks after their predecessors, or shows the cycle that prevents it. */
final class TaskOrder {
    private static final int MAX_SHOWN_TASKS = 12;

    /** A task on the search's path, with the inputs that are still to be followed. */
    private record Visit(Task task, Iterator<Input> unfollowed) {
        Visit(Task task) {
            this(task, task.inputs().iterator());
        }
    }

    private TaskOrder() {}

    /**
     * Keeps the given order, except that a task is moved up to precede the first one that reads it.
     * The search has its own stack, as a chain may be far longer than the thread's.
     */
    static List<Task> sort(List<Task> tasks, Places places) throws BadInput {
        Map<String, Task> unvisited = new HashMap<>();
        tasks.forEach(task -> unvisited.put(task.id(), task));
        List<Task> sorted = new ArrayList<>(tasks.size());
        List<Visit> path = new ArrayList<>();
        Map<String, Integer> depthsOnPath = new HashMap<>();
        for (Task root : tasks) {
            if (unvisited.remove(root.id()) != null) {
                depthsOnPath.put(root.id(), 0);
                path.add(new Visit(root));
            }
            while (!path.isEmpty()) {
                Visit visit = path.get(path.size() - 1);
                if (!visit.unfollowed().hasNext()) {
                    path.remove(path.size() - 1);
                    depthsOnPath.remove(visit.task().id());
                    sorted.add(visit.task());
                    continue;
                }
                String from = visit.unfollowed().next().from();
                Integer depth = depthsOnPath.get(from);
                if (depth != null) {
                    throw places.of(from).refusal(describe(path.subList(depth, path.size())));
                }
                Task predecessor = unvisited.remove(from);
                if (predecessor != null) {
                    depthsOnPath.put(from, path.size());
                    path.add(new Visit(predecessor));
                }
            }
        }
        return sorted;
    }

    private static String describe(List<Visit> cycle) {
        String shown =
                cycle.stream()
                        .limit(MAX_SHOWN_TASKS)
                        .map(visit -> visit.task().id())
                        .collect(Collectors.joining(" -> "));
        int hidden = cycle.size() - MAX_SHOWN_TASKS;
        return "the inputs form a cycle, in which each task reads the next: "
                + shown
                + (hidden > 0 ? " -> (" + Numbers.grouped(hidden) + " more)" : "")
                + " -> "
                + cycle.get(0).task().id();
    }
}
