package org.orrery.commands.internal.text;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.Load;
import org.orrery.api.model.Usage;
import org.orrery.commands.internal.base.Text;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.LinkView;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.protocol.model.Vitals;

/** What is expected of nodes, links and attempts, beside what has then happened, as text. */
public final class Outlooks {
    /** The slowest links are the ones that shape plans. {@code --json} has them all. */
    private static final int MOST_LINKS = 10;

    private Outlooks() {}

    /** The paragraphs of a status. */
    public static List<String> of(ClusterView cluster) {
        List<String> parts = new ArrayList<>();
        List<NodeView> measured =
                cluster.nodes().stream().filter(node -> node.vitals() != null).toList();
        if (!measured.isEmpty()) {
            parts.add(
                    Text.table(
                            List.of(
                                    "NODE",
                                    "CORES",
                                    "LOAD, THREADS",
                                    "FORECAST",
                                    "LAST FORECAST",
                                    "MEMORY FREE",
                                    "DISK FREE",
                                    "BATTERY"),
                            measured.stream().map(Outlooks::vitals)));
        }
        List<NodeView> scored =
                cluster.nodes().stream().filter(node -> node.accuracy() != null).toList();
        if (!scored.isEmpty()) {
            parts.add(
                    Text.table(
                            List.of(
                                    "NODE",
                                    "LAST ATTEMPTS",
                                    "MEAN ESTIMATE",
                                    "MEAN TIME",
                                    "ACCURACY"),
                            scored.stream().map(Outlooks::accuracy)));
        }
        if (!cluster.links().isEmpty()) {
            int hidden = cluster.links().size() - MOST_LINKS;
            parts.add(
                    Text.table(
                                    List.of("LINK", "RATE", "BY"),
                                    cluster.links().stream()
                                            .sorted(
                                                    Comparator.comparingDouble(
                                                            LinkView::bytesPerSecond))
                                            .limit(MOST_LINKS)
                                            .map(Outlooks::link))
                            + (hidden > 0
                                    ? "\nand "
                                            + Text.count(hidden, "faster link")
                                            + ", which --json lists"
                                    : ""));
        }
        return parts;
    }

    /** What an attempt was expected to take, and why. */
    public static String of(Estimate estimate) {
        String unloaded = Text.seconds(estimate.unloadedSeconds());
        String basis =
                switch (estimate.basis()) {
                    case RUNS_HERE -> "by its runs on this node";
                    case RUNS_ELSEWHERE -> "by its runs on other nodes";
                    case SIMILAR_RUNS -> "by runs that were like it";
                    case STATED -> "by the job's guess";
                    case NOTHING -> "as it had never run, and the job makes no guess";
                };
        return (estimate.estimator() == null ? "it was" : "the estimator " + estimate.estimator())
                + " expected "
                + (estimate.estimator() == null ? "" : "it ")
                + "to take "
                + Text.seconds(estimate.seconds())
                + (unloaded.equals(Text.seconds(estimate.seconds()))
                        ? ", "
                        : " beside other work, and " + unloaded + " alone, ")
                + basis;
    }

    /** What an attempt did take. */
    public static String of(Usage usage) {
        return "it used "
                + Text.seconds(usage.cpuSeconds())
                + " of CPU time"
                + (usage.peakMemoryBytes() == 0
                        ? ""
                        : " and " + Text.bytes(usage.peakMemoryBytes()) + " of memory")
                + ", and lost "
                + Text.seconds(usage.lostSeconds())
                + " waiting for a core";
    }

    private static List<String> vitals(NodeView node) {
        Vitals vitals = requireNonNull(node.vitals());
        Vitals.Hindsight last = vitals.hindsight();
        return List.of(
                node.id(),
                Text.decimal(vitals.cores().count()),
                load(vitals.load().now()),
                load(vitals.load().expected())
                        + " ("
                        + Objects.toString(vitals.load().forecaster(), "as now")
                        + ")",
                last == null ? "-" : load(last.expected()) + " (came " + load(last.actual()) + ")",
                Text.bytes(vitals.freeMemoryBytes()),
                Text.bytes(vitals.freeDiskBytes()),
                vitals.battery() == null ? "-" : Text.percent(vitals.battery()));
    }

    private static String load(Load load) {
        return Text.percent(load.utilisation()) + ", " + Text.decimal(load.runQueue());
    }

    private static List<String> accuracy(NodeView node) {
        NodeView.Accuracy accuracy = requireNonNull(node.accuracy());
        return List.of(
                node.id(),
                Integer.toString(accuracy.attempts()),
                Text.seconds(accuracy.expectedSeconds()),
                Text.seconds(accuracy.actualSeconds()),
                Text.percent(accuracy.share()));
    }

    private static List<String> link(LinkView link) {
        return List.of(
                link.one() + " - " + link.other(),
                Text.bytes(Math.round(link.bytesPerSecond())) + "/s",
                Objects.toString(link.estimator(), "settings"));
    }
}
