package org.orrery.engine.mapper;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;
import org.orrery.engine.history.History;
import org.orrery.engine.membership.Charter;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.message.Assignment;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.message.MapVersion;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.message.Term;

/** Turns the head of the plan into assignments and maps, and decides when a map is sent. */
final class MapWriter {

    /** Ended tasks after which the window moves on at once, long before a node can run dry. */
    private static final int REFILL_AFTER = Window.LENGTH / 2;

    /** How long fewer than that wait to be reflected in a map. */
    private static final long REFRESH_NANOS = Duration.ofMillis(250).toNanos();

    /** How long a node may take to show that it has a map, before that is sent again. */
    private final long resendNanos;

    private final History history;
    private final Membership membership;
    private final Stock stock;
    private final Ledger ledger;
    private final Planner planner;
    private final Keeper keeper;
    private final Orders orders;
    private final MissionDesk missions;
    private AssignmentMap map;
    private Agenda agenda = new Agenda(Plan.EMPTY);
    private long issued;
    private int settled;
    private long sentAtNanos;
    private boolean repeat;
    private boolean hasImminentGang;
    private boolean hasHeard;

    MapWriter(
            Term term,
            Charter charter,
            History history,
            Membership membership,
            Stock stock,
            Ledger ledger,
            Planner planner,
            Keeper keeper,
            Orders orders,
            MissionDesk missions) {
        this.resendNanos = charter.period().toNanos() * 2 / 3;
        this.missions = missions;
        this.orders = orders;
        this.history = history;
        this.membership = membership;
        this.stock = stock;
        this.ledger = ledger;
        this.planner = planner;
        this.keeper = keeper;
        this.map =
                new AssignmentMap(
                        new MapVersion(term, 0),
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of());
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
        hasHeard = true;
        repeat |= !report.hasSeen(map.version()) && nowNanos - sentAtNanos >= resendNanos;
    }

    /** The map to publish now, if any. */
    Optional<AssignmentMap> write(Changes changes, long nowNanos) {
        if (changes.isDisturbed()) {
            agenda.rewind();
        }
        // Until the mapper knows what the nodes have done, the maps that they hold serve better.
        if (!membership.hasGathered()) {
            return Optional.empty();
        }
        settled += changes.settled();
        boolean send = false;
        boolean mayCallGang = hasImminentGang && hasHeard;
        hasHeard = false;
        if (changes.isMapOutdated()
                || mayCallGang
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
        Set<Lease> queued = queue(next, nowNanos);
        List<Lease> leases = new ArrayList<>();
        for (Lease lease : ledger.leases()) {
            if (!queued.contains(lease)) {
                if ((!lease.hasStarted() || lease.isWithdrawn) && lease.recalledIn == null) {
                    lease.recalledIn = next;
                }
                if (!lease.isWithdrawn) {
                    leases.add(lease);
                }
            }
        }
        leases.addAll(queued);

        List<Assignment> assignments = leases.stream().map(orders::of).toList();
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
                                copies.stream().map(copy -> copy.holding().asset().owner()))
                        .distinct()
                        .filter(owner -> history.job(owner).isPresent())
                        .map(this::definition)
                        .toList();
        List<AssignmentMap.Delivery> deliveries = missions.deliveries();
        AssignmentMap drawn =
                new AssignmentMap(map.version(), seats, jobs, assignments, copies, deliveries);
        if (drawn.equals(map)) {
            // An attempt can be adopted and withdrawn without ever being in a map.
            ledger.leases().stream()
                    .filter(lease -> next.equals(lease.recalledIn))
                    .forEach(lease -> lease.recalledIn = map.version());
            return false;
        }
        map = new AssignmentMap(next, seats, jobs, assignments, copies, deliveries);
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
    private Set<Lease> queue(MapVersion next, long nowNanos) {
        if (!agenda.isOf(planner.toCarryOut())) {
            agenda = new Agenda(planner.toCarryOut());
        }
        Window window = new Window(agenda, ledger, membership);
        hasImminentGang = window.hasImminentGang();
        // No member of these can have started, so they need no recall.
        ledger.gangs().stream()
                .filter(
                        lease ->
                                !lease.hasStarted()
                                        && window
                                                .entries()
                                                .getOrDefault(lease.task, List.of())
                                                .stream()
                                                .noneMatch(lease::carriesOut))
                .forEach(ledger::release);
        Set<Lease> queued = new LinkedHashSet<>();
        window.entries()
                .forEach(
                        (task, placements) -> {
                            List<Lease> earlier =
                                    task.leases.stream()
                                            .filter(lease -> !lease.hasStarted())
                                            .toList();
                            boolean mayIssue =
                                    earlier.stream()
                                            .allMatch(
                                                    lease ->
                                                            placements.stream()
                                                                    .anyMatch(lease::carriesOut));
                            for (Placement placement : placements) {
                                earlier.stream()
                                        .filter(lease -> lease.carriesOut(placement))
                                        .findFirst()
                                        .or(
                                                () ->
                                                        mayIssue
                                                                ? Optional.of(
                                                                        issue(
                                                                                task, placement,
                                                                                nowNanos))
                                                                : Optional.empty())
                                        .ifPresent(queued::add);
                            }
                        });
        for (Lease lease : queued) {
            lease.recalledIn = null;
            lease.pauseSeconds = planner.rationale().pauseSeconds(lease.task.id);
            lease.calledIn =
                    window.isCalled(lease.task)
                            ? Objects.requireNonNullElse(lease.calledIn, next)
                            : null;
        }
        return queued;
    }

    private Lease issue(TaskRun task, Placement placement, long nowNanos) {
        String term = Long.toString(map.version().term().number(), Character.MAX_RADIX);
        Lease lease = new Lease(term + "-" + ++issued, task, placement, nowNanos);
        ledger.issue(lease);
        task.forethought =
                new Forethought(
                        lease.id,
                        (lease.isRival ? "an earlier attempt had overrun; " : "")
                                + planner.rationale().grounds(task.id),
                        task.forethought);
        return lease;
    }
}
