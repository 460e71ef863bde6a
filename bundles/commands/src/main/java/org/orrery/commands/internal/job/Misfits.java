package org.orrery.commands.internal.job;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.orrery.api.model.Node;
import org.orrery.api.model.Task;
import org.orrery.api.plan.Restriction;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.planning.Feasibility;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.NodeView;

/** The tasks of a job that a cluster has no nodes for. */
final class Misfits {
    private static final int MOST_MISFITS = 10;

    private Misfits() {}

    /**
     * A warning for each mode that the cluster's members could not fill even if all were idle. It
     * is no refusal, since nodes and drivers come and go.
     */
    static List<String> of(JobFile file, ClusterView cluster) {
        List<Node> members = cluster.nodes().stream().flatMap(Misfits::offered).toList();
        Map<String, String> byCause = new LinkedHashMap<>();
        for (Task task : file.job().tasks()) {
            List<String> unfilled = Feasibility.unfilledModes(task, Restriction.NONE, members);
            String consequence =
                    unfilled.size() == task.modes().size()
                            ? "waits, since no node can take it"
                            : "cannot use one of its modes";
            unfilled.forEach(
                    why ->
                            byCause.computeIfAbsent(
                                    why,
                                    cause ->
                                            "warning: "
                                                    + file.refusal(
                                                                    task.id(),
                                                                    "task '%s' %s (%s)"
                                                                            .formatted(
                                                                                    task.id(),
                                                                                    consequence,
                                                                                    cause))
                                                            .getMessage()));
        }
        return byCause.values().stream().limit(MOST_MISFITS).toList();
    }

    private static Stream<Node> offered(NodeView node) {
        return Stream.concat(
                Stream.of(
                        new Node(node.id(), 1, node.offers(), node.labels(), node.devices(), null)),
                node.annexes().stream()
                        .map(
                                annex ->
                                        new Node(
                                                annex.id(),
                                                1,
                                                annex.offers(),
                                                annex.labels(),
                                                List.of(),
                                                annex.offers().slots() == 0
                                                        ? annex.closedBecause()
                                                        : null)));
    }
}
