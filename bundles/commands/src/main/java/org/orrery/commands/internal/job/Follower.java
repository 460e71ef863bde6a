package org.orrery.commands.internal.job;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.api.transport.Peer;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.shell.Invocation;
import org.orrery.commands.internal.shell.Notices;
import org.orrery.commands.internal.text.JobReports;
import org.orrery.protocol.cluster.Control;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.cluster.TaskView.AttemptView;

/** Prints a task's logs as they are written. */
final class Follower {
    private static final Duration POLL = Duration.ofMillis(250);

    private final Invocation orrery;
    private final ClusterClient cluster;
    private final String job;
    private final List<Control.Log> logs;
    private final Whereabouts whereabouts;
    private final Notices notices;

    Follower(
            Invocation orrery,
            ClusterClient cluster,
            String job,
            List<Control.Log> logs,
            Whereabouts whereabouts) {
        this.orrery = orrery;
        this.cluster = cluster;
        this.job = job;
        this.logs = logs;
        this.whereabouts = whereabouts;
        this.notices = new Notices(orrery::note);
    }

    /**
     * Follows the attempt that counts now and each later one, and returns the task once it has
     * ended.
     *
     * @param only the number of the one attempt to follow instead, if any
     */
    TaskView follow(TaskView first, @Nullable Integer only)
            throws IOException, InterruptedException {
        TaskView task = first;
        int wanted = only != null ? only : task.counting().map(AttemptView::number).orElse(1);
        for (boolean isFirst = true; !isGone(); isFirst = false) {
            Optional<AttemptView> next = from(task, wanted);
            for (; next.isEmpty() && !hasEnded(task) && !isGone(); next = from(task, wanted)) {
                notices.waiting(JobReports.describe(task));
                task = later(task);
            }
            if (next.isEmpty() || (only != null && next.get().number() != only)) {
                break;
            }
            if (!isFirst) {
                orrery.note(
                        "attempt " + next.get().number() + ", on " + JobReports.nodes(next.get()));
            }
            task = print(task, next.get());
            if (only != null) {
                break;
            }
            wanted = next.get().number() + 1;
        }
        return task;
    }

    /**
     * The logs are read after the look that finds the attempt ended, so none of their end is
     * missed.
     */
    private TaskView print(TaskView first, AttemptView attempt)
            throws IOException, InterruptedException {
        Peer where = whereabouts.of(attempt);
        List<LogTail> tails =
                logs.stream()
                        .map(
                                log ->
                                        new LogTail(
                                                offset ->
                                                        cluster.log(
                                                                job,
                                                                attempt.assignment(),
                                                                where,
                                                                log,
                                                                offset)))
                        .toList();
        for (TaskView task = first; ; task = later(task)) {
            boolean isOver =
                    task.state() != TaskView.State.STOPPING
                            && task.history().stream()
                                    .noneMatch(
                                            each ->
                                                    each.assignment().equals(attempt.assignment())
                                                            && each.outcome() == null);
            try {
                for (LogTail tail : tails) {
                    orrery.caller().out().writeBytes(tail.next());
                }
            } catch (Failure e) {
                // A node that is lost takes its logs with it, and the task goes on elsewhere.
                if (isOver && hasEnded(task) && from(task, attempt.number() + 1).isEmpty()) {
                    throw e;
                }
                notices.waiting(String.valueOf(e.getMessage()));
            }
            if (isGone() || isOver) {
                return task;
            }
        }
    }

    /** Whether nobody reads any more, as after {@code | head}. Asking also flushes. */
    private boolean isGone() {
        return orrery.caller().out().checkError();
    }

    private TaskView later(TaskView task) throws IOException, InterruptedException {
        Thread.sleep(POLL.toMillis());
        return cluster.task(job, task.id());
    }

    private static Optional<AttemptView> from(TaskView task, int number) {
        return task.history().stream().filter(attempt -> attempt.number() >= number).findFirst();
    }

    private static boolean hasEnded(TaskView task) {
        return !Set.of(TaskView.State.WAITING, TaskView.State.RUNNING, TaskView.State.STOPPING)
                .contains(task.state());
    }

    /** Says which of an attempt's nodes is meant. */
    interface Whereabouts {
        Peer of(AttemptView attempt) throws Failure;
    }
}
