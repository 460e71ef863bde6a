package org.orrery.commands.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.orrery.api.model.Estimate;
import org.orrery.formats.files.Suggestions;
import org.orrery.protocol.cluster.AnnexView;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.Glance;
import org.orrery.protocol.cluster.JobSummary;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.cluster.TaskView.AttemptView;

/** Clusters and jobs as text. */
final class Reports {
    /** Jobs that have ended in a status, and failures told in full. {@code --json} has them all. */
    private static final int MOST_SHOWN = 10;

    private Reports() {}

    static String cluster(ClusterView cluster) {
        StringJoiner parts = new StringJoiner("\n\n");
        parts.add("mapper " + cluster.mapper() + ", scheduler " + cluster.scheduler());
        parts.add(
                Text.table(
                        List.of(
                                "NODE",
                                "STATE",
                                "TASKS",
                                "SLOTS",
                                "URL",
                                "PID",
                                "LABELS",
                                "PLUG-INS"),
                        cluster.nodes().stream().map(Reports::row)));
        List<List<String>> devices =
                cluster.nodes().stream()
                        .filter(node -> node.state() != NodeView.State.LOST)
                        .flatMap(Reports::devices)
                        .toList();
        if (!devices.isEmpty()) {
            parts.add(
                    Text.table(
                            List.of("NODE", "DEVICE", "STATE", "LOAD TIME", "UPSETS"),
                            devices.stream()));
        }
        List<AnnexView> annexes =
                cluster.nodes().stream()
                        .filter(node -> node.state() != NodeView.State.LOST)
                        .flatMap(node -> node.annexes().stream())
                        .toList();
        if (!annexes.isEmpty()) {
            parts.add(
                    Text.table(
                            List.of("ANNEX", "RUNNING", "QUEUED", "SLOTS", "WAIT", "LABELS"),
                            annexes.stream().map(Reports::row)));
        }
        Outlooks.of(cluster).forEach(parts::add);
        long ended = cluster.jobs().stream().filter(job -> job.state().hasEnded()).count();
        long hidden = Math.max(0, ended - MOST_SHOWN);
        parts.add(
                cluster.jobs().isEmpty()
                        ? "no jobs"
                        : Text.table(
                                List.of("JOB", "STATE", "PRIORITY", "DONE", "TIME"),
                                cluster.jobs().stream().skip(hidden).map(Reports::row)));
        if (hidden > 0) {
            parts.add("and " + Text.count(hidden, "earlier job") + ", which --json lists");
        }
        remarks(cluster, annexes).forEach(parts::add);
        return parts.toString();
    }

    /** What keeps work from nodes and annexes, and all other problems. */
    private static List<String> remarks(ClusterView cluster, List<AnnexView> annexes) {
        List<String> parts = new ArrayList<>();
        cluster.nodes().stream()
                .filter(node -> node.closedBecause() != null && node.state() != NodeView.State.LOST)
                .forEach(
                        node ->
                                parts.add(
                                        node.id() + " takes no new work: " + node.closedBecause()));
        cluster.nodes().stream()
                .filter(
                        node ->
                                node.outvoted() > 0
                                        && (node.closedBecause() == null
                                                || node.state() == NodeView.State.LOST))
                .forEach(
                        node ->
                                parts.add(
                                        node.id()
                                                + " has been outvoted "
                                                + Text.count(node.outvoted(), "time")));
        annexes.stream()
                .filter(annex -> annex.closedBecause() != null)
                .forEach(
                        annex ->
                                parts.add(
                                        annex.id()
                                                + " takes no new work: "
                                                + annex.closedBecause()));
        cluster.problems().forEach(problem -> parts.add("problem: " + problem));
        return parts;
    }

    /** A job with all of its tasks. */
    static String job(JobView job) {
        return headline(job)
                + reason(job)
                + "\n\n"
                + Text.table(
                        List.of("TASK", "STATE", "NODE", "ATTEMPTS", "TIME", "ESTIMATE", "WHY"),
                        job.tasks().stream().map(Reports::row))
                + failures(job);
    }

    /** A job in one line. */
    static String headline(JobView job) {
        return headline(Glance.of(job));
    }

    static String headline(Glance glance) {
        JobView job = glance.job();
        StringJoiner tasks = new StringJoiner(", ");
        glance.counts().forEach((state, count) -> tasks.add(count + " " + Text.word(state)));
        return "job %s %s after %s%s (tasks: %s)"
                .formatted(
                        job.id(),
                        Text.word(job.state()),
                        Text.seconds(job.seconds()),
                        job.missedDeadline() ? ", past its deadline" : "",
                        tasks);
    }

    /** A line with what the job as a whole waits for, or nothing. */
    static String reason(JobView job) {
        return job.reason() == null ? "" : "\n" + job.reason();
    }

    /** A line for each task that went on without an input, or whose vote has something to it. */
    static String caveats(JobView job) {
        List<TaskView> tasks =
                job.tasks().stream()
                        .filter(task -> !task.without().isEmpty() || !task.notes().isEmpty())
                        .toList();
        return tasks.stream()
                        .limit(MOST_SHOWN)
                        .map(
                                task ->
                                        "\n"
                                                + task.id()
                                                + (task.without().isEmpty() ? ": " : " ")
                                                + remark(task))
                        .collect(Collectors.joining())
                + (tasks.size() > MOST_SHOWN
                        ? "\nand " + (tasks.size() - MOST_SHOWN) + " more, which 'job' lists"
                        : "");
    }

    /** What there is to say of a task beside its state. It may be empty. */
    static String remark(TaskView task) {
        String first =
                task.without().isEmpty()
                        ? task.reason()
                        : "went without " + String.join(", ", task.without());
        return Stream.concat(Stream.ofNullable(first), task.notes().stream())
                .collect(Collectors.joining("; "));
    }

    /**
     * For each failed task a paragraph with its node, its cause and the end of its standard error.
     */
    static String failures(JobView job) {
        List<TaskView> failed =
                job.tasks().stream().filter(task -> task.state() == TaskView.State.FAILED).toList();
        StringBuilder text = new StringBuilder();
        for (TaskView task : failed.subList(0, Math.min(MOST_SHOWN, failed.size()))) {
            text.append(
                    "\n\ntask %s failed on %s after %s: %s"
                            .formatted(
                                    task.id(),
                                    task.node(),
                                    Text.count(task.attempts(), "attempt"),
                                    task.reason()));
            task.latest().map(AttemptView::outcome).stream()
                    .flatMap(outcome -> outcome.errorTail().lines())
                    .forEach(line -> text.append("\n  | ").append(line));
        }
        if (failed.size() > MOST_SHOWN) {
            text.append("\n\nand ").append(failed.size() - MOST_SHOWN).append(" more failed");
        }
        return text.toString();
    }

    /** The nodes of an attempt, in rank order. */
    static String nodes(AttemptView attempt) {
        return String.join(", ", attempt.nodes());
    }

    /** The node that a user has named. */
    static NodeView node(ClusterView cluster, String id) throws Failure {
        List<String> ids = cluster.nodes().stream().map(NodeView::id).toList();
        if (!ids.contains(id)) {
            throw Failure.noSuchNode(id, ids);
        }
        return cluster.nodes().get(ids.indexOf(id));
    }

    /** The task that a user has named. */
    static TaskView task(JobView job, String id) throws Failure {
        List<String> ids = job.tasks().stream().map(TaskView::id).toList();
        if (!ids.contains(id)) {
            throw Failure.badInput(
                    "job " + job.id() + " has no task '" + id + "'" + Suggestions.hint(id, ids));
        }
        return job.tasks().get(ids.indexOf(id));
    }

    private static Stream<List<String>> devices(NodeView node) {
        Stream<List<String>> counted =
                new TreeMap<>(node.offers().devices())
                        .entrySet().stream()
                                .filter(
                                        kind ->
                                                node.devices().stream()
                                                        .noneMatch(
                                                                device ->
                                                                        device.kind()
                                                                                .equals(
                                                                                        kind
                                                                                                .getKey())))
                                .map(
                                        kind ->
                                                List.of(
                                                        node.id(),
                                                        kind.getKey(),
                                                        kind.getValue() + " counted",
                                                        "-",
                                                        "-"));
        return Stream.concat(
                counted,
                node.devices().stream()
                        .map(
                                device ->
                                        List.of(
                                                node.id(),
                                                device.kind() + " " + device.name(),
                                                !device.works()
                                                        ? "out of use"
                                                        : device.loaded() == null
                                                                ? "blank"
                                                                : "loaded",
                                                Text.seconds(device.loadSeconds()),
                                                Long.toString(device.upsets()))));
    }

    private static List<String> row(NodeView node) {
        String plugins =
                node.plugins().values().stream()
                        .flatMap(List::stream)
                        .collect(Collectors.joining(","));
        return List.of(
                node.id(),
                Text.word(node.state()),
                Integer.toString(node.runningItself()),
                Integer.toString(node.slots()),
                node.url(),
                Long.toString(node.pid()),
                String.join(",", new TreeSet<>(node.labels())),
                plugins);
    }

    private static List<String> row(AnnexView annex) {
        return List.of(
                annex.id(),
                Integer.toString(annex.running()),
                Integer.toString(annex.queued()),
                Integer.toString(annex.offers().slots()),
                Text.seconds(annex.queueSeconds()),
                String.join(",", new TreeSet<>(annex.labels())));
    }

    private static List<String> row(JobSummary job) {
        return List.of(
                job.id(),
                Text.word(job.state()),
                Text.word(job.priority()),
                job.tasksDone() + "/" + job.tasksTotal(),
                Text.seconds(job.seconds()));
    }

    private static List<String> row(TaskView task) {
        return List.of(
                task.id(),
                Text.word(task.state()),
                Objects.toString(task.node(), "-"),
                Integer.toString(task.attempts()),
                task.latest().map(attempt -> Text.seconds(attempt.seconds())).orElse("-"),
                task.latest()
                        .map(AttemptView::estimate)
                        .filter(estimate -> estimate.basis() != Estimate.Basis.NOTHING)
                        .map(estimate -> Text.seconds(estimate.seconds()))
                        .orElse("-"),
                remark(task));
    }
}
