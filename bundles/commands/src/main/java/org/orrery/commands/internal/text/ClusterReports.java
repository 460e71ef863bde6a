package org.orrery.commands.internal.text;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.orrery.commands.internal.base.Text;
import org.orrery.protocol.cluster.AnnexView;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.JobSummary;
import org.orrery.protocol.cluster.NodeView;

/** Clusters as text. */
public final class ClusterReports {
    /** Jobs that have ended that a status lists. {@code --json} has them all. */
    private static final int MOST_SHOWN = 10;

    private ClusterReports() {}

    public static String cluster(ClusterView cluster) {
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
                        cluster.nodes().stream().map(ClusterReports::row)));
        List<List<String>> devices =
                cluster.nodes().stream()
                        .filter(node -> node.state() != NodeView.State.LOST)
                        .flatMap(ClusterReports::devices)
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
                            annexes.stream().map(ClusterReports::row)));
        }
        Outlooks.of(cluster).forEach(parts::add);
        long ended = cluster.jobs().stream().filter(job -> job.state().hasEnded()).count();
        long hidden = Math.max(0, ended - MOST_SHOWN);
        parts.add(
                cluster.jobs().isEmpty()
                        ? "no jobs"
                        : Text.table(
                                List.of("JOB", "STATE", "PRIORITY", "DONE", "TIME"),
                                cluster.jobs().stream().skip(hidden).map(ClusterReports::row)));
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
}
