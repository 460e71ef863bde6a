package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Member;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Snapshot;
import org.orrery.planning.PlanCheck;
import org.orrery.planning.Problem;
import org.orrery.planning.Schedule;
import org.orrery.planning.Underway;

/**
 * Keeps the plan in force: asks the scheduler when something has changed and periodically while
 * tasks wait, checks what it proposes, and adopts that if it is clearly better. A plan for the
 * moment, one that preempts and a new scheduler's first are adopted as they are.
 */
final class Planner {
    /** Failures in a row after which the last scheduler that worked takes over. */
    private static final int MAX_FAILURES = 3;

    /** Reviews are this many times further apart than planning takes, so big plans stay cheap. */
    private static final int REVIEW_SPACING = 10;

    /**
     * And this far apart for each planned task, which bounds their cost for each task that is run.
     */
    private static final long REVIEW_NANOS_PER_TASK = Duration.ofMillis(1).toNanos();

    private final Ledger ledger;
    private final Snapshots snapshots;
    private final Changes changes;
    private final Experience experience;
    private final Expectations expectations;
    private final Itinerary itinerary;
    private final Refinement refinement;
    private final HeadStart headStart;

    private Plan plan = Plan.EMPTY;
    private Rationale rationale = Rationale.NONE;

    /** The operator's choice, for which {@link #scheduler} may be standing in. */
    private String chosen;

    private String scheduler;

    /** Those whose plans have been sound, the latest first. */
    private final Deque<String> proven = new ArrayDeque<>();

    private @Nullable String lastFault;
    private @Nullable String asked;
    private @Nullable String problem;
    private @Nullable String takeover;
    private int failures;

    /** Since the last snapshot. */
    private int settled;

    private boolean wanted;
    private boolean isStale;
    private long askedAtNanos;
    private long answeredAtNanos;

    Planner(
            Snapshots snapshots,
            Ledger ledger,
            Changes changes,
            Experience experience,
            Expectations expectations,
            Annals annals,
            String scheduler,
            long nowNanos) {
        this.itinerary = new Itinerary(ledger, annals);
        this.experience = experience;
        this.expectations = expectations;
        this.refinement = new Refinement(nowNanos);
        this.headStart = new HeadStart(changes);
        this.askedAtNanos = nowNanos;
        this.answeredAtNanos = nowNanos;
        this.snapshots = snapshots;
        this.changes = changes;
        this.chosen = scheduler;
        proven.add(scheduler);
        this.ledger = ledger;
        this.scheduler = scheduler;
    }

    /** It also holds tasks that have started or ended since it was made. */
    Plan plan() {
        return plan;
    }

    /** The plan, unless it is held back for a search. */
    Plan toCarryOut() {
        return headStart.isGiven() ? Plan.EMPTY : plan;
    }

    Rationale rationale() {
        return rationale;
    }

    String scheduler() {
        return scheduler;
    }

    /** What has gone wrong with planning, if anything. */
    Optional<String> problem() {
        return Optional.ofNullable(problem != null ? problem : takeover).or(refinement::problem);
    }

    boolean isFailing() {
        return failures > 0;
    }

    @Nullable String lastFault() {
        return lastFault;
    }

    void choose(String name) {
        chosen = name;
        lastFault = null;
        use(name, null);
    }

    /** A new version of the operator's choice deserves a fresh start. */
    void installed(String name) {
        if (name.equals(chosen)) {
            choose(name);
        }
    }

    private void use(String name, @Nullable String account) {
        scheduler = name;
        takeover = account;
        refinement.bar(null);
        failures = 0;
        problem = null;
        wanted = true;
    }

    /** Call this before the map is written. */
    void age(long nowNanos) {
        headStart.age(ledger.jobs().size(), nowNanos);
    }

    Optional<MapperEffect> request(MapperSettings settings, long nowNanos) {
        settled += changes.settled();
        if (changes.areEstimatesOutdated()) {
            isStale = true;
            refinement.owe();
        }
        wanted |= isStale && nowNanos - answeredAtNanos >= leastSpacingNanos();
        wanted |=
                changes.isDisturbed()
                        || settled >= snapshots.lasts()
                        || (plan.isImmediate() && changes.settled() > 0);

        if (asked != null || nowNanos - answeredAtNanos < pauseNanos(settings)) {
            return Optional.empty();
        }
        boolean isUrgent = wanted && !headStart.wantsSearch();
        headStart.searchBegins();
        wanted = false;
        isStale = false;
        settled = 0;
        askedAtNanos = nowNanos;
        if (ledger.jobs().stream()
                .noneMatch(job -> job.tasks().stream().anyMatch(TaskRun::isWaiting))) {
            plan = Plan.EMPTY;
            expectations.renew(Snapshot.Estimates.NONE);
            rationale = Rationale.NONE;
            answeredAtNanos = nowNanos;
            return Optional.empty();
        }
        asked = scheduler;
        return Optional.of(
                new MapperEffect.RequestPlan(
                        scheduler,
                        snapshots.take(plan, settings, nowNanos),
                        experience.evidence(),
                        isUrgent ? Duration.ZERO : refinement.grant(plan, nowNanos)));
    }

    /** From the last answer to the next request. */
    private long pauseNanos(MapperSettings settings) {
        if (headStart.wantsSearch() || (wanted && headStart.isGiven())) {
            return 0;
        }
        // Even a stream of changes leaves the mapper's node as much time as planning takes.
        long took = answeredAtNanos - askedAtNanos;
        return wanted
                ? took
                : LongStream.of(
                                settings.reviewPeriod().toNanos(),
                                REVIEW_SPACING * took,
                                leastSpacingNanos())
                        .max()
                        .orElseThrow();
    }

    private long leastSpacingNanos() {
        return REVIEW_NANOS_PER_TASK * plan.placements().size();
    }

    void proposed(Snapshot snapshot, Plan proposal, long nowNanos) {
        Problem posed = new Problem(snapshot);
        Optional<String> fault = PlanCheck.fault(posed, proposal);
        if (fault.isPresent()) {
            failed("its plan was refused: " + fault.get(), false, nowNanos);
            return;
        }
        String author = answered(nowNanos);
        boolean isBinding =
                proposal.isImmediate()
                        || plan.isImmediate()
                        || !proposal.preemptions().isEmpty()
                        || !author.equals(proven.peekFirst());
        credit(author);
        expectations.renew(snapshot.estimates());
        // The re-estimate moves no task to another node, but lets short ones fill an overrun's gap.
        Plan current = isBinding ? proposal : Schedule.reestimateCurrent(posed).toPlan();
        boolean isOvertaken = Improvement.isOvertaken(snapshot, posed, plan);
        boolean isAdopted =
                isBinding
                        || Improvement.isClear(snapshot, current, proposal)
                        || (isOvertaken && Improvement.isWorthHaving(snapshot, current, proposal));
        Plan quick = isAdopted ? proposal : current;
        Optional<Plan> refined =
                takeRefined()
                        .filter(any -> !isBinding)
                        .flatMap(found -> Refinement.weigh(snapshot, found, quick));
        if ((isAdopted || isOvertaken) && refined.isEmpty()) {
            refinement.owe();
            headStart.consider(ledger.jobs(), snapshot, refinement.due(quick, nowNanos), nowNanos);
        }
        Plan next = refined.orElse(quick);
        boolean differs = !queues(next, posed).equals(queues(plan, posed));
        if (differs || isBinding || isOvertaken) {
            plan = next;
            rationale = new Rationale(Schedule.of(posed, next), author);
            itinerary.adopt(next, author, askedAtNanos, nowNanos);
        }
        if (differs) {
            changes.outdateMap();
        }
        next.preemptions().forEach(preemption -> preempt(preemption, posed, nowNanos));
    }

    /** A scheduler's plan has proved sound. */
    private void credit(String author) {
        proven.remove(author);
        proven.addFirst(author);
        if (author.equals(scheduler)) {
            failures = 0;
            problem = null;
        }
    }

    /** What a search has found ends the wait for it, whether or not it is then adopted. */
    private Optional<Plan> takeRefined() {
        Optional<Plan> found = refinement.take();
        if (found.isPresent()) {
            headStart.end();
        }
        return found;
    }

    /** It is weighed with the next answer, whose snapshot shows what has happened meanwhile. */
    void refined(String author, Snapshot snapshot, @Nullable Plan proposal) {
        if (proposal == null) {
            headStart.end();
            return;
        }
        Optional<String> fault = PlanCheck.fault(new Problem(snapshot), proposal);
        if (fault.isPresent()) {
            refiningFailed(author, "its plan was refused: " + fault.get());
        } else if (author.equals(scheduler)) {
            refinement.offer(proposal);
            wanted = true;
        }
    }

    /** Its answers at once may still be sound, so it only loses its budget. */
    void refiningFailed(String author, String reason) {
        headStart.end();
        if (author.equals(scheduler)) {
            refinement.bar("the scheduler " + author + " gets no more time to search: " + reason);
        }
    }

    /**
     * The world has moved on since the snapshot, so only the very attempts that it shows are
     * stopped, and only if that is still of use.
     */
    private void preempt(Plan.Preemption preemption, Problem posed, long nowNanos) {
        if (ledger.task(preemption.beneficiary()).filter(TaskRun::isWaiting).isEmpty()) {
            return;
        }

        for (Underway seen : posed.underWay(preemption.victim())) {
            ledger.task(preemption.victim())
                    .flatMap(task -> task.lease(seen.run().assignment()))
                    .filter(lease -> !lease.hasEnded() && !lease.isWithdrawn)
                    .ifPresent(lease -> ledger.preempt(lease, preemption.beneficiary(), nowNanos));
        }
    }

    /** What a plan means for executors: the order of the waiting tasks on each node. */
    private static Map<String, List<Turn>> queues(Plan plan, Problem posed) {
        Map<String, List<Turn>> queues = new HashMap<>();
        for (Placement each : plan.placements()) {
            if (posed.vertex(each.task()) != null) {
                Turn turn = new Turn(each.task(), each.mode(), each.members());
                each.members()
                        .forEach(
                                member ->
                                        queues.computeIfAbsent(
                                                        member.node(), node -> new ArrayList<>())
                                                .add(turn));
            }
        }
        return queues;
    }

    /** A hang has held up the cluster long enough, so it is not waited for a second time. */
    void failed(String reason, boolean hasHung, long nowNanos) {
        String culprit = answered(nowNanos);
        if (!culprit.equals(scheduler)) {
            return;
        }
        problem = "the scheduler " + culprit + " failed: " + reason;
        lastFault = problem;
        Optional<String> standIn =
                proven.stream().filter(name -> !name.equals(culprit)).findFirst();
        if ((++failures >= MAX_FAILURES || hasHung) && standIn.isPresent()) {
            proven.remove(culprit);
            use(standIn.get(), problem + "; " + standIn.get() + " has taken over");
        }
    }

    private String answered(long nowNanos) {
        String name = requireNonNull(asked, "an answer to no request");
        asked = null;
        answeredAtNanos = nowNanos;
        return name;
    }

    private record Turn(TaskId task, int mode, List<Member> members) {}
}
