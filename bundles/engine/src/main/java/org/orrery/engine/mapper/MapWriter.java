package org.orrery.engine.mapper;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.orrery.api.history.Asset;
import org.orrery.api.history.Holding;
import org.orrery.api.message.Assignment;
import org.orrery.api.message.AssignmentMap;
import org.orrery.api.message.MapVersion;
import org.orrery.api.message.Report;
import org.orrery.api.message.Term;
import org.orrery.api.model.Mode;
import org.orrery.api.plan.Placement;
import org.orrery.engine.history.History;
import org.orrery.planning.Feasibility;

/** Turns the head of the plan into assignments and maps, and decides when a map is sent. */
final class MapWriter {
    /** Queued assignments of one node in a map. */
    static final int WINDOW = 256;

    /**
     * Inputs that a map names in all, beyond which a node gets only its next few assignments.
     * Without it, two stages that are joined all to all make maps of megabytes.
     */
    private static final int INPUT_BUDGET = 4_000;

    private static final int NEXT_FEW = 4;

    /** Ended tasks after which the window moves on at once, long before a node can run dry. */
    private static final int REFILL_AFTER = WINDOW / 4;

    /** How long fewer than that wait to be reflected in a map. */
    private static final long REFRESH_NANOS = Duration.ofMillis(250).toNanos();

    /** How long a node may take to show that it has a map, before that is sent again. */
    private static final long RESEND_NANOS = Duration.ofSeconds(1).toNanos();

    private final History history;
    private final Membership membership;
    private final Stock stock;
    private final Ledger ledger;
    private final Planner planner;
    private final Keeper keeper;
    private AssignmentMap map;
    private long issued;
    private int settled;
    private long sentAtNanos;
    private boolean repeat;

    MapWriter(
            Term term,
            History history,
            Membership membership,
            Stock stock,
            Ledger ledger,
            Planner planner,
            Keeper keeper) {
        this.history = history;
        this.membership = membership;
        this.stock = stock;
        this.ledger = ledger;
        this.planner = planner;
        this.keeper = keeper;
        this.map =
                new AssignmentMap(
                        new MapVersion(term, 0), List.of(), List.of(), List.of(), List.of());
    }

    /** That of the map in force. */
    MapVersion version() {
        return map.version();
    }

    /** Has the map sent again even if it does not change. */
    void repeat() {
        repeat = true;
    }

    void heard(Report report, long nowNanos) {
        repeat |= !report.hasSeen(map.version()) && nowNanos - sentAtNanos >= RESEND_NANOS;
    }

    /** The map to publish now, if any. */
    Optional<AssignmentMap> write(Changes changes, long nowNanos) {
        // Until the mapper knows what the nodes have done, the maps that they hold serve better.
        if (!membership.hasGathered()) {
            return Optional.empty();
        }
        settled += changes.settled();
        boolean send = false;
        if (changes.isMapOutdated()
                || settled >= REFILL_AFTER
                || (settled > 0 && nowNanos - sentAtNanos >= REFRESH_NANOS)) {
            settled = 0;
            send |= redraw(nowNanos);
            membership.present().stream()
                    .filter(node -> !node.isSeated() && node.unseatedIn == null)
                    .forEach(
                            node -> {
                                node.unseatedIn = map.version();
                                repeat = true;
                            });
        }
        if (!send && !repeat) {
            return Optional.empty();
        }
        repeat = false;
        sentAtNanos = nowNanos;
        return Optional.of(map);
    }

    /** Draws the map anew, and says whether it differs. */
    private boolean redraw(long nowNanos) {
        MapVersion next = map.version().next();
        Set<Lease> queued = queue(nowNanos);
        List<Lease> leases = new ArrayList<>();
        for (Lease lease : ledger.leases()) {
            if (!queued.contains(lease)) {
                if (!lease.hasStarted() && lease.recalledIn == null) {
                    lease.recalledIn = next;
                }
                leases.add(lease);
            }
        }
        leases.addAll(queued);

        List<Assignment> assignments = leases.stream().map(this::assignment).toList();
        List<AssignmentMap.Seat> seats =
                membership.present().stream()
                        .map(
                                node ->
                                        new AssignmentMap.Seat(
                                                node.peer(),
                                                node.report().stamp().boot(),
                                                node.isSeated()))
                        .toList();
        List<AssignmentMap.Copy> copies = keeper.copies(nowNanos);
        List<AssignmentMap.Definition> jobs =
                Stream.concat(
                                leases.stream().map(lease -> lease.task.job.id),
                                copies.stream().map(copy -> copy.holding().asset().job()))
                        .distinct()
                        .map(this::definition)
                        .toList();
        AssignmentMap drawn = new AssignmentMap(map.version(), seats, jobs, assignments, copies);
        if (drawn.equals(map)) {
            return false;
        }
        map = new AssignmentMap(next, seats, jobs, assignments, copies);
        return true;
    }

    /**
     * It names only the nodes that were asked to keep the supplies, where it can, so that it does
     * not change with each that reads them.
     */
    private AssignmentMap.Definition definition(String job) {
        Set<String> holders = new TreeSet<>();
        for (Asset supply : ledger.job(job).map(run -> run.supplies.keySet()).orElse(Set.of())) {
            List<String> all = stock.holders(supply);
            List<String> keepers =
                    all.stream()
                            .filter(node -> stock.state(supply, node) == Holding.State.KEPT)
                            .toList();
            holders.addAll(keepers.isEmpty() || keeper.isTroubled(supply) ? all : keepers);
        }
        return new AssignmentMap.Definition(history.job(job).orElseThrow(), List.copyOf(holders));
    }

    /**
     * The leases that carry out the window, issued where need be. A task that has a lease elsewhere
     * gets no new one until that has been recalled.
     */
    private Set<Lease> queue(long nowNanos) {
        Set<Lease> queued = new LinkedHashSet<>();
        window().forEach(
                        (task, placement) -> {
                            Lease lease =
                                    task.queued().orElseGet(() -> issue(task, placement, nowNanos));
                            if (lease.carriesOut(placement)) {
                                lease.recalledIn = null;
                                queued.add(lease);
                            }
                        });
        return queued;
    }

    private Lease issue(TaskRun task, Placement placement, long nowNanos) {
        String term = Long.toString(map.version().term().number(), Character.MAX_RADIX);
        Lease lease = new Lease(term + "-" + ++issued, task, placement, nowNanos);
        ledger.issue(lease);
        task.job.grounds.put(
                lease.id,
                (lease.isRival ? "an earlier attempt had overrun; " : "")
                        + planner.grounds(task.id));
        return lease;
    }

    /**
     * The first waiting tasks of each node in the plan, as far as today's facts still allow them.
     */
    private Map<TaskRun, Placement> window() {
        Map<TaskRun, Placement> window = new LinkedHashMap<>();
        Map<String, Integer> countsByNode = new HashMap<>();
        int inputs = 0;
        for (Placement placement : planner.plan().placements()) {
            TaskRun task =
                    ledger.job(placement.task().job())
                            .flatMap(job -> job.find(placement.task().task()))
                            .orElse(null);
            if (task != null
                    && task.isWaiting()
                    && hasRoom(
                            countsByNode.getOrDefault(placement.node(), 0),
                            inputs + task.predecessors.size())
                    && task.predecessors.stream()
                            .allMatch(
                                    each ->
                                            !each.isWaiting()
                                                    || each.isRunning()
                                                    || window.containsKey(each)
                                                    || task.without.contains(each))
                    && isFeasible(task, placement)) {
                window.put(task, placement);
                countsByNode.merge(placement.node(), 1, Integer::sum);
                inputs += task.predecessors.size();
            }
        }
        return window;
    }

    private static boolean hasRoom(int queuedOnNode, int inputs) {
        return inputs <= INPUT_BUDGET
                ? queuedOnNode < WINDOW
                : queuedOnNode < NEXT_FEW && inputs <= Admission.MAX_INPUTS;
    }

    private boolean isFeasible(TaskRun task, Placement placement) {
        Mode mode = task.task.modes().get(placement.mode());
        return !task.avoided(membership).contains(placement.node())
                && task.leases.stream()
                        .noneMatch(
                                lease ->
                                        lease.hasStarted() && lease.node().equals(placement.node()))
                && membership
                        .find(placement.node())
                        .filter(
                                node ->
                                        node.isPresent()
                                                && Feasibility.refusal(task.task, mode, node.node())
                                                        .isEmpty())
                        .isPresent();
    }

    private Assignment assignment(Lease lease) {
        // Only an assignment that may yet start has any use for its sources.
        boolean recalled = lease.recalledIn != null;
        List<Assignment.Source> inputs =
                lease.hasStarted() || recalled
                        ? List.of()
                        : lease.task.predecessors.stream()
                                .map(
                                        each ->
                                                lease.task.without.contains(each)
                                                        ? Assignment.Source.LEFT_OUT
                                                        : source(each))
                                .toList();
        return new Assignment(
                lease.id,
                lease.task.id,
                lease.attemptNumber,
                lease.mode,
                lease.members,
                inputs,
                recalled);
    }

    private Assignment.Source source(TaskRun predecessor) {
        if (predecessor.isDone()) {
            Asset output = predecessor.output();
            return new Assignment.Source(output.digest(), null, stock.holders(output));
        }
        // Of two that race, only the mapper can say which has won. Nor can a node tell whether an
        // output that is made again still goes with its reader's other inputs.
        if (predecessor.leases.size() != 1 || predecessor.accepted != null) {
            return Assignment.Source.UNKNOWN;
        }
        Lease maker = predecessor.leases.get(0);
        return new Assignment.Source(null, maker.id, List.of(maker.node()));
    }
}
