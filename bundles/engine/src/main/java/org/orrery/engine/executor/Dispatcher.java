package org.orrery.engine.executor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Device;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Member;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.engine.history.History;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.message.Assignment;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.model.Offer;
import org.orrery.protocol.model.Seconds;

/**
 * Goes down a node's queue: asks for what each assignment lacks, and starts those that are ready.
 */
final class Dispatcher {
    /** Reasons in one report. The first in the queue are the ones that matter. */
    private static final int MAX_WAITS = 32;

    /** Nothing is known of the ports in an annex, and a task there has no peer to tell. */
    private static final String ANY_PORT = "localhost:0";

    private final Diary diary;
    private final Supplies supplies;
    private final Handovers handovers;
    private final Addresses addresses;
    private final Map<String, Execution> executions;
    private final QueueTimes queueTimes;

    /** By the node or annex whose slots they keep. */
    private final Map<String, Holds> holdsByNode = new HashMap<>();

    /** What the last whole pass would have started on the node itself if it could, in order. */
    private final Deque<Assignment> queue = new ArrayDeque<>();

    Dispatcher(
            Diary diary,
            Supplies supplies,
            Handovers handovers,
            Addresses addresses,
            QueueTimes queueTimes,
            Map<String, Execution> executions) {
        this.queueTimes = queueTimes;
        this.diary = diary;
        this.supplies = supplies;
        this.handovers = handovers;
        this.addresses = addresses;
        this.executions = executions;
    }

    /** What no attempt holds of a node. */
    Resources free(Node node) {
        Resources free = node.capacity();
        for (Execution execution : executions.values()) {
            if (!execution.hasEnded() && execution.attempt().member().node().equals(node.id())) {
                free = free.minus(execution.heldResources());
            }
        }
        return free;
    }

    /** Makes one pass, and returns why assignments wait where only this node can know. */
    Map<String, String> dispatch(
            LocalMap map, Offer offer, long nowNanos, List<ExecutorEffect> effects) {
        Node node = offer.node();
        Map<String, String> waits = new HashMap<>();
        Map<String, Pass> passes = new HashMap<>();
        Stream.concat(Stream.of(node), offer.annexes().stream())
                .filter(each -> node.isOpen() && each.isOpen())
                .forEach(each -> passes.put(each.id(), new Pass(each, waits, nowNanos, effects)));
        queue.clear();
        for (Assignment assignment : map.own()) {
            // Asking even for a started assignment keeps the definition for those that follow.
            AssignmentMap.Definition definition = map.definition(assignment.task().job());
            Recipes recipes = supplies.want(definition);
            Execution started = executions.get(assignment.id());
            Member member = assignment.members().get(assignment.rankOf(node.id()));
            Pass pass = passes.get(member.node());
            if (started != null) {
                started.follow(assignment, recipes, supplies, effects);
            } else if (pass != null
                    && mayStart(assignment, definition.job(), node.id())
                    && !pass.consider(assignment, definition, recipes)
                    && !member.isInAnnex()) {
                queue.add(assignment);
            }
        }
        holdsByNode.values().forEach(Holds::endPass);
        addresses.endPass(nowNanos, effects);
        return waits;
    }

    /**
     * Starts from the head of the queue, at a cost that does not grow with it. Nothing but attempts
     * may have changed since the last whole pass.
     *
     * @return whether that has taken every slot, so that a whole pass would start no more
     */
    boolean startNext(LocalMap map, Node node, long nowNanos, List<ExecutorEffect> effects) {
        Pass pass = new Pass(node, new HashMap<>(), nowNanos, effects);
        while (pass.free.slots() > 0) {
            Assignment next = queue.poll();
            if (next == null || next.isGang()) {
                return false;
            }
            AssignmentMap.Definition definition = map.definition(next.task().job());
            if (!pass.consider(next, definition, supplies.want(definition))) {
                return false;
            }
        }
        return true;
    }

    boolean isAtWork() {
        return executions.values().stream()
                .anyMatch(
                        each ->
                                each.heldResources().slots() > 0
                                        && !each.attempt().member().isInAnnex());
    }

    /**
     * The node may know better than its map that an assignment has run, or that its job is over.
     */
    private boolean mayStart(Assignment assignment, JobRecord job, String node) {
        History history = diary.history();
        return !assignment.recalled()
                && history.job(job.id()).filter(known -> !known.supersedes(job)).isPresent()
                && history.find(Attempt.keyOf(assignment.id(), node), Attempt.class).isEmpty();
    }

    private @Nullable Digest outputOf(Assignment.Source source) {
        String maker = source.maker();
        if (maker == null) {
            return source.digest();
        }
        Execution local = executions.get(maker);
        return local != null && local.attempt().rank() == 0
                ? local.taskOutput()
                : handovers.output(maker, source.holders());
    }

    /** One walk down the queue of the node, or of an annex. */
    private final class Pass {
        private final Node node;
        private final long nowNanos;
        private final List<ExecutorEffect> effects;
        private final Map<String, String> waits;
        private final Holds holds;
        private Resources free;

        /** What is free, less what earlier assignments keep for themselves. */
        private Resources unheld;

        Pass(Node node, Map<String, String> waits, long nowNanos, List<ExecutorEffect> effects) {
            this.waits = waits;
            this.holds = holdsByNode.computeIfAbsent(node.id(), id -> new Holds());
            this.node = node;
            this.nowNanos = nowNanos;
            this.effects = effects;
            this.free = free(node);
            this.unheld = free;
        }

        /** Says whether it has started. */
        boolean consider(
                Assignment assignment,
                AssignmentMap.Definition definition,
                @Nullable Recipes recipes) {
            String id = assignment.id();
            Needs needs =
                    new Needs(assignment, definition, recipes, supplies, Dispatcher.this::outputOf);
            needs.lack()
                    .filter(lack -> waits.size() < MAX_WAITS)
                    .ifPresent(lack -> waits.put(id, lack));
            if (assignment.isGang() && !assignment.muster().isCalled()) {
                return false;
            }
            Resources demand = assignment.members().get(rankIn(assignment)).resources();
            boolean isAble = recipes != null && needs.areMet() && unheld.covers(demand);
            Optional<List<String>> peers = peers(assignment, recipes, isAble);
            if (recipes != null && peers.isPresent()) {
                free = free.minus(demand);
                unheld = unheld.minus(demand);
                start(assignment, definition.job(), needs, recipes, peers.get());
                return true;
            }
            if (assignment.isGang()
                    ? addresses.keepsRoom(id, nowNanos)
                    : needs.areMet()
                            || holds.keeps(
                                    id,
                                    needs.doInputsExist() ? 0 : assignment.pauseSeconds(),
                                    free.slots() > 0,
                                    nowNanos)) {
                // A ready assignment keeps its room for as long as it takes, or narrow ones would
                // starve a wide one. The mapper moves those that fit in the meantime ahead of it.
                unheld = unheld.minus(demand);
            }
            return false;
        }

        /**
         * Empty unless the assignment can start. Any task with modes gets addresses, so that one
         * program serves for all.
         */
        private Optional<List<String>> peers(
                Assignment assignment, @Nullable Recipes recipes, boolean isAble) {
            if (assignment.isGang()) {
                Optional<String> own =
                        addresses.want(assignment.id(), nowNanos).filter(address -> isAble);
                own.ifPresent(address -> addresses.setReady(assignment.id(), address));
                return Optional.of(assignment.muster().peers())
                        .filter(all -> isAble && !all.isEmpty());
            }
            if (recipes == null || !isAble) {
                return Optional.empty();
            }
            if (recipes.mode(assignment).name() == null) {
                return Optional.of(List.of());
            }
            return node.isAnnex()
                    ? Optional.of(List.of(ANY_PORT))
                    : addresses.want(assignment.id(), nowNanos).map(List::of);
        }

        private int rankIn(Assignment assignment) {
            return assignment.rankOf(Node.hostOf(node.id()));
        }

        private void start(
                Assignment assignment,
                JobRecord job,
                Needs needs,
                Recipes recipes,
                List<String> peers) {
            int rank = rankIn(assignment);
            ExecutorEffect.Bitstream bitstream = recipes.bitstream(assignment, rank);
            List<Device> devices =
                    node.isAnnex()
                            ? List.of()
                            : pick(
                                    assignment.members().get(rank).resources(),
                                    bitstream == null ? null : bitstream.id());
            List<Cargo.Files> copied = needs.copied();
            LongToDoubleFunction jobSeconds =
                    atNanos ->
                            Seconds.toMillisecond(
                                    Math.max(
                                            0,
                                            diary.history().job(job.id(), atNanos).ageSeconds()));
            Attempt attempt =
                    new Attempt(
                            assignment.id(),
                            assignment.task(),
                            job.round(),
                            assignment.attempt(),
                            assignment.mode(),
                            assignment.members(),
                            rank,
                            devices.stream()
                                    .collect(
                                            Collectors.groupingBy(
                                                    Device::kind,
                                                    Collectors.mapping(
                                                            Device::name, Collectors.toList()))),
                            assignment.poll(),
                            assignment.checkpoint() == null
                                    ? null
                                    : assignment.checkpoint().digest(),
                            needs.read,
                            supplies.takeHauls(copied, jobSeconds),
                            jobSeconds.applyAsDouble(nowNanos),
                            0,
                            0,
                            null);
            needs.whole.forEach(asset -> diary.hold(asset, nowNanos));
            if (node.isAnnex()) {
                // It would outlast a power cut here, and a node that had forgotten it would cancel
                // it.
                diary.addDurably(attempt, nowNanos);
                queueTimes.joined(attempt, nowNanos);
            } else {
                diary.add(attempt, nowNanos);
            }
            holds.started();
            addresses.started(assignment.id());
            Execution execution = Execution.started(attempt, copied, nowNanos);
            executions.put(assignment.id(), execution);
            effects.add(
                    new ExecutorEffect.Start(
                            attempt,
                            needs.mounts,
                            needs.helping,
                            recipes.launch(assignment, job.run(), rank, peers, devices),
                            devices,
                            bitstream));
            execution.follow(assignment, recipes, supplies, effects);
        }

        /** One that holds the bitstream already comes first, and then one that holds none. */
        private List<Device> pick(Resources demand, @Nullable Digest bitstream) {
            List<Device> picked = new ArrayList<>();
            new TreeMap<>(demand.devices())
                    .forEach(
                            (kind, count) ->
                                    node.working(kind)
                                            .filter(
                                                    device ->
                                                            executions.values().stream()
                                                                    .noneMatch(
                                                                            each ->
                                                                                    each.holds(
                                                                                            device)))
                                            .sorted(
                                                    Comparator.comparing(
                                                                    (Device device) ->
                                                                            !device.holds(
                                                                                    bitstream))
                                                            .thenComparing(
                                                                    device ->
                                                                            device.loaded()
                                                                                    != null))
                                            .limit(count)
                                            .forEach(picked::add));
            return picked;
        }
    }
}
