package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Link;
import org.orrery.api.model.Network;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.OpenJob;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Snapshot;
import org.orrery.planning.PlanCheck;
import org.orrery.planning.Problem;
import org.orrery.planning.Schedule;

/**
 * Keeps the plan in force: asks the scheduler when something has changed and periodically while
 * tasks wait, checks what it proposes, and adopts that if it is clearly better.
 */
final class Planner {
    /** Failures in a row after which the last scheduler that worked takes over. */
    private static final int MAX_FAILURES = 3;

    /** Reviews are this many times further apart than planning takes, so big plans stay cheap. */
    private static final int REVIEW_SPACING = 10;

    private final Ledger ledger;
    private final Membership membership;
    private final SplittableRandom seeds;

    private Plan plan = Plan.EMPTY;
    private String scheduler;
    private @Nullable String lastGood;
    private @Nullable String asked;
    private @Nullable String problem;
    private int failures;
    private boolean wanted;
    private long askedAtNanos;
    private long answeredAtNanos;

    Planner(Ledger ledger, Membership membership, String scheduler, long seed) {
        this.ledger = ledger;
        this.membership = membership;
        this.scheduler = scheduler;
        this.seeds = new SplittableRandom(seed);
    }

    /** It also holds tasks that have started or ended since it was made. */
    Plan plan() {
        return plan;
    }

    String scheduler() {
        return scheduler;
    }

    /** What has gone wrong with planning, if anything. */
    Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    boolean isFailing() {
        return failures > 0;
    }

    void choose(String name) {
        scheduler = name;
        failures = 0;
        problem = null;
        wanted = true;
    }

    Optional<MapperEffect> request(Changes changes, MapperSettings settings, long nowNanos) {
        wanted |= changes.isDisturbed();
        // Even a stream of changes leaves the mapper's node as much time as planning takes.
        long took = answeredAtNanos - askedAtNanos;
        long pause =
                wanted ? took : Math.max(settings.reviewPeriod().toNanos(), REVIEW_SPACING * took);
        if (asked != null || nowNanos - answeredAtNanos < pause) {
            return Optional.empty();
        }
        wanted = false;
        askedAtNanos = nowNanos;
        if (ledger.openJobs().stream()
                .noneMatch(job -> job.tasks().stream().anyMatch(TaskRun::isWaiting))) {
            plan = Plan.EMPTY;
            answeredAtNanos = nowNanos;
            return Optional.empty();
        }
        asked = scheduler;
        return Optional.of(new MapperEffect.RequestPlan(scheduler, snapshot(settings, nowNanos)));
    }

    void proposed(Snapshot snapshot, Plan proposal, long nowNanos) {
        Problem posed = new Problem(snapshot);
        Optional<String> fault = PlanCheck.fault(posed, proposal);
        if (fault.isPresent()) {
            failed("its plan was refused: " + fault.get(), nowNanos);
            return;
        }
        lastGood = answered(nowNanos);
        if (failures > 0) {
            failures = 0;
            problem = null;
        }
        // The re-estimate moves no task to another node, but does let short ones fill the gap that
        // an
        // overrun has opened.
        Plan current = Schedule.reestimateCurrent(posed);
        Plan next = Improvement.isClear(current, proposal) ? proposal : current;
        if (!queues(next, posed).equals(queues(plan, posed))) {
            plan = next;
            ledger.changes().outdateMap();
        }
    }

    /** What a plan means for executors: the order of the waiting tasks on each node. */
    private static Map<String, List<Turn>> queues(Plan plan, Problem posed) {
        return plan.placements().stream()
                .filter(each -> posed.vertex(each.task()) != null)
                .collect(
                        Collectors.groupingBy(
                                Placement::node,
                                Collectors.mapping(
                                        each -> new Turn(each.task(), each.mode()),
                                        Collectors.toList())));
    }

    void failed(String reason, long nowNanos) {
        String culprit = answered(nowNanos);
        if (!culprit.equals(scheduler)) {
            return;
        }
        problem = "the scheduler " + culprit + " failed: " + reason;
        if (++failures >= MAX_FAILURES && lastGood != null && !lastGood.equals(culprit)) {
            String history = problem + "; " + lastGood + " has taken over";
            choose(lastGood);
            problem = history;
        }
    }

    private String answered(long nowNanos) {
        String name = requireNonNull(asked, "an answer to no request");
        asked = null;
        answeredAtNanos = nowNanos;
        return name;
    }

    private Snapshot snapshot(MapperSettings settings, long nowNanos) {
        List<OpenJob> jobs = ledger.openJobs().stream().map(job -> open(job, nowNanos)).toList();
        List<Snapshot.Running> running =
                ledger.leases().stream()
                        .filter(Lease::hasStarted)
                        .map(
                                lease ->
                                        new Snapshot.Running(
                                                lease.task.id,
                                                lease.mode,
                                                lease.members,
                                                lease.elapsedSeconds(nowNanos)))
                        .toList();
        List<Link> links =
                membership.live().stream()
                        .flatMap(report -> report.offer().links().stream())
                        .toList();
        Network network = new Network(membership.liveNodes(), links);
        return new Snapshot(
                network,
                settings.assumedBytesPerSecond(),
                jobs,
                running,
                plan,
                Map.of(),
                seeds.nextLong());
    }

    private OpenJob open(JobRun job, long nowNanos) {
        Set<String> waiting = new HashSet<>();
        Map<String, OpenJob.Stored> outputs = new HashMap<>();
        for (TaskRun task : job.tasks()) {
            if (task.isWaiting()) {
                waiting.add(task.task.id());
            } else if (task.isDone()) {
                outputs.put(
                        task.task.id(),
                        new OpenJob.Stored(
                                requireNonNull(task.output), membership.liveAmong(task.holders)));
            }
        }
        return new OpenJob(
                job.id,
                job.definition,
                job.seconds(nowNanos),
                waiting,
                outputs,
                ledger.shippedFiles().of(job));
    }

    private record Turn(TaskId task, int mode) {}
}
