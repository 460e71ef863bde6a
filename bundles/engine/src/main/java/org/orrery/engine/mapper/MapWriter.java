package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.orrery.api.message.Assignment;
import org.orrery.api.message.AssignmentMap;
import org.orrery.api.message.MapVersion;
import org.orrery.api.message.Report;
import org.orrery.api.message.Term;
import org.orrery.api.model.Mode;
import org.orrery.api.plan.Placement;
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

    private final Ledger ledger;
    private final Membership membership;
    private final Planner planner;

    private AssignmentMap map;
    private long issued;
    private int settled;
    private long sentAtNanos;
    private boolean repeat;

    MapWriter(Term term, Ledger ledger, Membership membership, Planner planner) {
        this.ledger = ledger;
        this.membership = membership;
        this.planner = planner;
        this.map = new AssignmentMap(new MapVersion(term, 0), List.of(), List.of(), List.of());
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
        settled += changes.settled();
        boolean send = repeat;
        if (changes.isMapOutdated()
                || settled >= REFILL_AFTER
                || (settled > 0 && nowNanos - sentAtNanos >= REFRESH_NANOS)) {
            settled = 0;
            send |= redraw();
        }
        if (!send) {
            return Optional.empty();
        }
        repeat = false;
        sentAtNanos = nowNanos;
        return Optional.of(map);
    }

    /** Draws the map anew, and says whether it differs. */
    private boolean redraw() {
        MapVersion next = map.version().next();
        Set<Lease> queued = queue();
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
                membership.live().stream()
                        .map(
                                report ->
                                        new AssignmentMap.Seat(
                                                membership.peer(report.node()), report.boot()))
                        .toList();
        if (assignments.equals(map.assignments()) && seats.equals(map.nodes())) {
            return false;
        }
        List<AssignmentMap.Definition> jobs =
                leases.stream()
                        .map(lease -> lease.task.job)
                        .distinct()
                        .map(
                                job ->
                                        new AssignmentMap.Definition(
                                                job.id, job.digest, List.of(job.origin)))
                        .toList();
        map = new AssignmentMap(next, seats, jobs, assignments);
        return true;
    }

    /**
     * The leases that carry out the window, issued where need be. A task that has a lease elsewhere
     * gets no new one until that has been recalled.
     */
    private Set<Lease> queue() {
        Set<Lease> queued = new LinkedHashSet<>();
        window().forEach(
                        (task, placement) -> {
                            if (task.lease == null) {
                                Term term = map.version().term();
                                ledger.issue(
                                        new Lease(
                                                term.mapper()
                                                        + "-"
                                                        + term.number()
                                                        + "-"
                                                        + ++issued,
                                                task,
                                                placement));
                            }
                            Lease lease = requireNonNull(task.lease);
                            if (lease.carriesOut(placement)) {
                                lease.recalledIn = null;
                                queued.add(lease);
                            }
                        });
        return queued;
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
                            .map(job -> job.task(placement.task().task()))
                            .orElse(null);
            if (task != null
                    && task.isWaiting()
                    && hasRoom(
                            countsByNode.getOrDefault(placement.node(), 0),
                            inputs + task.predecessors.size())
                    && task.predecessors.stream()
                            .allMatch(each -> !each.isWaiting() || window.containsKey(each))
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
        return membership
                .live(placement.node())
                .filter(
                        report ->
                                Feasibility.refusal(task.task, mode, report.offer().node())
                                        .isEmpty())
                .isPresent();
    }

    private Assignment assignment(Lease lease) {
        // Only an assignment that may yet start has any use for its sources.
        boolean recalled = lease.recalledIn != null;
        List<Assignment.Source> inputs =
                lease.hasStarted() || recalled
                        ? List.of()
                        : lease.task.predecessors.stream().map(this::source).toList();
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
            return new Assignment.Source(
                    requireNonNull(predecessor.output).digest(),
                    null,
                    membership.liveAmong(predecessor.holders));
        }
        Lease maker = predecessor.lease;
        return maker == null
                ? Assignment.Source.UNKNOWN
                : new Assignment.Source(null, maker.id, List.of(maker.node()));
    }
}
