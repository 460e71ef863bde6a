package org.orrery.engine.mapper;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.orrery.api.model.TaskId;
import org.orrery.engine.history.History;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;

/** The assignments of cancelled jobs, until their nodes say that nothing is left of them. */
final class Cancellations {
    private final History history;
    private final Membership membership;
    private final List<Entry> entries = new ArrayList<>();

    Cancellations(History history, Membership membership) {
        this.history = history;
        this.membership = membership;
    }

    /** The record of the end of these leases' job has just been made. */
    void add(List<Lease> leases) {
        leases.forEach(
                lease ->
                        lease.nodes()
                                .forEach(
                                        node ->
                                                entries.add(
                                                        new Entry(
                                                                lease.task.id,
                                                                lease.id,
                                                                node,
                                                                history.end()))));
    }

    void tidy() {
        entries.removeIf(
                entry ->
                        isOver(entry)
                                || history.job(entry.task().job())
                                        .filter(job -> !job.isOpen() && !job.hasExpired())
                                        .isEmpty());
    }

    /** The tasks of an ended job, with those marked that may still be running. */
    List<TaskView> marked(JobView job) {
        Map<String, String> nodesByTask = new HashMap<>();
        entries.stream()
                .filter(entry -> entry.task().job().equals(job.id()))
                .forEach(entry -> nodesByTask.put(entry.task().task(), entry.node()));
        return job.tasks().stream()
                .map(
                        task -> {
                            String node = nodesByTask.get(task.id());
                            if (node == null) {
                                return task;
                            }
                            boolean isHeard = membership.isPresent(node);
                            return new TaskView(
                                    task.id(),
                                    isHeard ? TaskView.State.STOPPING : task.state(),
                                    task.inputs(),
                                    task.node(),
                                    task.planned(),
                                    task.attempts(),
                                    isHeard
                                            ? null
                                            : node
                                                    + " is lost, so the task may run on there until the node returns or is stopped",
                                    task.without(),
                                    task.notes(),
                                    task.history());
                        })
                .toList();
    }

    /** Until its node has read of the job's end, an assignment may even start. */
    private boolean isOver(Entry entry) {
        return membership
                .find(entry.node())
                .map(
                        node ->
                                node.isPresent()
                                        && node.report().read() >= entry.position()
                                        && !node.report().work().occupies(entry.assignment()))
                .orElse(true);
    }

    private record Entry(TaskId task, String assignment, String node, long position) {}
}
