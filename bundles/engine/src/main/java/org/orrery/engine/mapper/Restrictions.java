package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.orrery.api.adapter.Blame;
import org.orrery.api.model.Device;
import org.orrery.api.model.Node;
import org.orrery.api.plan.Restriction;
import org.orrery.planning.Feasibility;
import org.orrery.protocol.history.Attempt;

/** Works out what a task's earlier attempts in this round rule out for its next. */
final class Restrictions {
    /** The first failure of a device may be a stray upset, which has been scrubbed since. */
    private static final int DEVICE_FAILURES = 2;

    private Restrictions() {}

    /** All of it, with the vote that is under way. */
    static Restriction of(TaskRun task, Membership membership) {
        Restriction limits = ofEarlierAttempts(task, membership);
        return task.course.poll() == null
                ? limits
                : new Restriction(limits.nodes(), limits.modes(), task.course.poll());
    }

    /** A full disk or a failing device is avoided only as long as the task can run without it. */
    static Restriction ofEarlierAttempts(TaskRun task, Membership membership) {
        if (task.attempts.isEmpty() && task.laggards.isEmpty()) {
            return Restriction.NONE;
        }
        Map<String, String> nodes = new HashMap<>();
        failures(task, Blame.DISK)
                .flatMap(attempt -> Stream.of(attempt.node(), attempt.member().node()))
                .forEach(node -> nodes.put(node, "its disk filled up in an earlier attempt"));
        if (!nodes.isEmpty() && !canRun(task, new Restriction(nodes, Map.of(), null), membership)) {
            nodes.clear();
        }
        nodes.putAll(refusals(task));
        Map<Integer, String> modes = new HashMap<>();
        if (failures(task, Blame.DEVICE).count() >= DEVICE_FAILURES) {
            IntStream.range(0, task.task.modes().size())
                    .filter(
                            mode ->
                                    task.task
                                                    .modes()
                                                    .get(mode)
                                                    .demandOf(
                                                            task.task.modes().get(mode).members()
                                                                    - 1)
                                                    .devices()
                                                    .getOrDefault(Device.FPGA, 0)
                                            > 0)
                    .forEach(mode -> modes.put(mode, "an FPGA failed in earlier attempts"));
        }
        if (!modes.isEmpty() && !canRun(task, new Restriction(nodes, modes, null), membership)) {
            modes.clear();
        }
        task.laggards.forEach(
                node ->
                        nodes.put(
                                node,
                                "it was not ready in time for the gang, so it is left out for a while"));
        return nodes.isEmpty() && modes.isEmpty()
                ? Restriction.NONE
                : new Restriction(nodes, modes, null);
    }

    /**
     * Why a task that an annex has refused has failed, if no other member could take it even when
     * that is there and open.
     */
    static Optional<String> whyRefusedEverywhere(TaskRun task, Membership membership) {
        Map<String, String> refusals = refusals(task);
        if (refusals.isEmpty()) {
            return Optional.empty();
        }
        List<Node> all =
                membership.all().stream().flatMap(Attendee::nodes).map(Node::opened).toList();
        return Feasibility.whyNowhere(task.task, new Restriction(refusals, Map.of(), null), all)
                .map(nowhere -> String.join("; ", refusals.values()));
    }

    private static Map<String, String> refusals(TaskRun task) {
        Map<String, String> byAnnex = new TreeMap<>();
        failures(task, Blame.ANNEX)
                .forEach(
                        attempt ->
                                byAnnex.put(
                                        attempt.member().node(),
                                        requireNonNull(
                                                requireNonNull(attempt.outcome()).failure())));
        return byAnnex;
    }

    private static Stream<Attempt> failures(TaskRun task, Blame blame) {
        return task.attempts.stream()
                .filter(
                        each ->
                                each.round() == task.job.record.round()
                                        && each.outcome() != null
                                        && each.outcome().blame() == blame);
    }

    private static boolean canRun(TaskRun task, Restriction restriction, Membership membership) {
        return Feasibility.whyNowhere(task.task, restriction, membership.nodes()).isEmpty();
    }
}
