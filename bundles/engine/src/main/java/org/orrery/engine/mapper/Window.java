package org.orrery.engine.mapper;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Member;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Restriction;
import org.orrery.planning.Feasibility;

/**
 * The head of the plan: the first waiting tasks of each node, as far as today's facts still allow
 * them.
 */
final class Window {
    /** The most queued assignments of one node in a map. */
    static final int LENGTH = 256;

    /** In a cluster so large that its map would hold more than this, each node gets its share. */
    private static final int ASSIGNMENT_BUDGET = 4_096;

    /**
     * Of a node's waiting tasks, this many times its share are looked at. Some may have to wait
     * longer.
     */
    private static final int LOOKAHEAD = 2;

    /**
     * Inputs that a map names in all, beyond which a node gets only its next few assignments.
     * Without it, two stages that are joined all to all make maps of megabytes.
     */
    private static final int INPUT_BUDGET = 4_000;

    private static final int NEXT_FEW = 4;

    private final Membership membership;
    private final int share;

    /** One placement for a task, or one for each replica that it wants. */
    private final Map<TaskRun, List<Placement>> entries = new LinkedHashMap<>();

    private final Set<TaskRun> called = new HashSet<>();
    private final Map<String, Integer> countsByNode = new HashMap<>();

    /** What runs on each node, and what is in the window so far. */
    private final Map<String, Resources> taken = new HashMap<>();

    /** The nodes that a gang waits for. What is planned behind it gets only what it leaves. */
    private final Set<String> reserved = new HashSet<>();

    private int inputs;
    private boolean hasImminentGang;

    Window(Agenda agenda, Ledger ledger, Membership membership) {
        this.membership = membership;
        this.share = ASSIGNMENT_BUDGET / Math.max(1, membership.present().size());
        ledger.leases().stream()
                .filter(lease -> lease.hasStarted() && !lease.hasEnded() && !lease.isWithdrawn)
                .forEach(lease -> take(lease.members));
        for (Placement placement :
                agenda.head(
                        ledger,
                        LOOKAHEAD
                                * membership.nodes().stream()
                                        .mapToInt(this::length)
                                        .max()
                                        .orElse(0))) {
            consider(ledger.task(placement.task()).orElseThrow(), placement);
        }
    }

    /** In the plan's order. */
    Map<TaskRun, List<Placement>> entries() {
        return entries;
    }

    /**
     * Whether a gang's inputs exist, and all its nodes report room that nothing ahead of it wants.
     */
    boolean isCalled(TaskRun task) {
        return called.contains(task);
    }

    /** Whether a gang is next on its nodes, so that any report may be the one that it waits for. */
    boolean hasImminentGang() {
        return hasImminentGang;
    }

    private void consider(TaskRun task, Placement placement) {
        boolean isInReach =
                hasRoom(task, placement)
                        && task.predecessors.stream().allMatch(each -> canFollow(task, each));
        boolean isGang = placement.members().size() > 1 && !task.task.isReplicated();
        if (!isInReach && !isGang) {
            return;
        }
        Restriction restriction = Restrictions.of(task, membership);
        List<Placement> parts =
                (task.task.isReplicated()
                                ? replicas(placement, restriction.poll())
                                : Stream.of(placement))
                        .filter(part -> isFeasible(task, restriction, part))
                        .limit(task.course.runs())
                        .toList();
        boolean isAdmitted =
                isInReach
                        && !parts.isEmpty()
                        && parts.stream()
                                .flatMap(part -> part.members().stream())
                                .allMatch(
                                        member ->
                                                !reserved.contains(member.node()) || fits(member));
        if (isGang && !parts.isEmpty()) {
            muster(task, placement, isAdmitted);
        }
        if (isAdmitted) {
            entries.put(task, parts);
            inputs += parts.size() * task.predecessors.size();
            parts.forEach(
                    part ->
                            part.members()
                                    .forEach(
                                            member ->
                                                    countsByNode.merge(
                                                            member.node(), 1, Integer::sum)));
        }
        if (isAdmitted || isGang) {
            parts.forEach(part -> take(part.members()));
        }
    }

    private void muster(TaskRun task, Placement placement, boolean isAdmitted) {
        if (isAdmitted
                && task.hasAllInputs()
                && placement.members().stream()
                        .allMatch(member -> fits(member) && isReportedFree(member))) {
            called.add(task);
        } else {
            hasImminentGang |= placement.nodes().stream().noneMatch(countsByNode::containsKey);
            if (!isStranded(task)) {
                reserved.addAll(placement.nodes());
            }
        }
    }

    /**
     * Whether a gang's inputs may never come, since a node cannot fetch what they are made from.
     */
    private boolean isStranded(TaskRun task) {
        return !task.hasAllInputs()
                && membership.present().stream().anyMatch(node -> node.cannotFetch(task.job::uses));
    }

    /**
     * An assignment can name the one that is to make its input, but not into a vote or out of one.
     */
    private boolean canFollow(TaskRun task, TaskRun predecessor) {
        if (predecessor.isDone() || task.without.contains(predecessor)) {
            return true;
        }
        return !task.task.isReplicated()
                && !predecessor.task.isReplicated()
                && (!predecessor.isWaiting()
                        || predecessor.isRunning()
                        || entries.containsKey(predecessor));
    }

    private static Stream<Placement> replicas(
            Placement placement, Restriction.@Nullable Poll poll) {
        return placement.members().stream()
                .filter(
                        member ->
                                poll == null
                                        || (poll.mode() == placement.mode()
                                                && poll.electors().contains(member.node())))
                .map(
                        member ->
                                new Placement(
                                        placement.task(),
                                        placement.mode(),
                                        List.of(member),
                                        placement.start(),
                                        placement.finish()));
    }

    /** Never too few to fill the node's slots, and to follow those up. */
    private int length(Node node) {
        return Math.min(LENGTH, Math.max(share, NEXT_FEW + 2 * node.capacity().slots()));
    }

    private boolean hasRoom(TaskRun task, Placement placement) {
        int queued = countsByNode.getOrDefault(placement.node(), 0);
        int named = inputs + task.predecessors.size();
        return named <= INPUT_BUDGET
                ? queued < membership.node(placement.node()).map(this::length).orElse(0)
                : queued < NEXT_FEW && named <= Admission.MAX_INPUTS;
    }

    private boolean isFeasible(TaskRun task, Restriction restriction, Placement placement) {
        for (int rank = 0; rank < placement.members().size(); rank++) {
            String id = placement.members().get(rank).node();
            Node node = membership.node(id).orElse(null);
            if (node == null
                    || task.leases.stream()
                            .anyMatch(
                                    lease ->
                                            lease.hasStarted()
                                                    && lease.members.stream()
                                                            .anyMatch(
                                                                    member ->
                                                                            member.node()
                                                                                    .equals(id)))
                    || Feasibility.refusal(task.task, restriction, placement.mode(), rank, node)
                            .isPresent()) {
                return false;
            }
        }
        return true;
    }

    private boolean fits(Member member) {
        Resources capacity = membership.nodeInUse(member.node()).capacity();
        return capacity.minus(taken.getOrDefault(member.node(), Resources.NONE))
                .covers(member.resources());
    }

    private boolean isReportedFree(Member member) {
        return membership
                .find(member.node())
                .orElseThrow()
                .report()
                .work()
                .free()
                .covers(member.resources());
    }

    private void take(List<Member> members) {
        members.forEach(member -> taken.merge(member.node(), member.resources(), Resources::plus));
    }
}
