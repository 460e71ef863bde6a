package org.orrery.engine.mapper;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.OpenJob;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Snapshot;
import org.orrery.engine.history.History;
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
    private final History history;
    private final Stock stock;
    private final Changes changes;
    private final Experience experience;
    private final Expectations expectations;
    private final SplittableRandom seeds;
    private Plan plan = Plan.EMPTY;
    private Function<TaskId, String> grounds = task -> "";
    private String scheduler;
    private String lastGood;
    private @Nullable String asked;
    private @Nullable String problem;
    private int failures;
    private boolean wanted;
    private long askedAtNanos;
    private long answeredAtNanos;

    Planner(
            History history,
            Membership membership,
            Stock stock,
            Ledger ledger,
            Changes changes,
            Experience experience,
            Expectations expectations,
            String scheduler,
            long seed,
            long nowNanos) {
        this.experience = experience;
        this.expectations = expectations;
        this.askedAtNanos = nowNanos;
        this.answeredAtNanos = nowNanos;
        this.history = history;
        this.stock = stock;
        this.changes = changes;
        this.lastGood = scheduler;
        this.ledger = ledger;
        this.membership = membership;
        this.scheduler = scheduler;
        this.seeds = new SplittableRandom(seed);
    }

    /** It also holds tasks that have started or ended since it was made. */
    Plan plan() {
        return plan;
    }

    /** Why the plan puts a task where it does. */
    String grounds(TaskId task) {
        return grounds.apply(task);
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

    Optional<MapperEffect> request(MapperSettings settings, long nowNanos) {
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
        if (ledger.jobs().stream()
                .noneMatch(job -> job.tasks().stream().anyMatch(TaskRun::isWaiting))) {
            plan = Plan.EMPTY;
            expectations.renew(Snapshot.Estimates.NONE);
            grounds = task -> "";
            answeredAtNanos = nowNanos;
            return Optional.empty();
        }
        asked = scheduler;
        return Optional.of(
                new MapperEffect.RequestPlan(
                        scheduler, snapshot(settings, nowNanos), experience.evidence()));
    }

    void proposed(Snapshot snapshot, Plan proposal, long nowNanos) {
        Problem posed = new Problem(snapshot);
        Optional<String> fault = PlanCheck.fault(posed, proposal);
        if (fault.isPresent()) {
            failed("its plan was refused: " + fault.get(), nowNanos);
            return;
        }
        String author = answered(nowNanos);
        lastGood = author;
        expectations.renew(snapshot.estimates());
        if (failures > 0) {
            failures = 0;
            problem = null;
        }
        // The re-estimate moves no task to another node, but lets short ones fill an overrun's gap.
        Schedule current = Schedule.reestimateCurrent(posed);
        boolean isBetter = Improvement.isClear(current.toPlan(), proposal);
        Plan next = isBetter ? proposal : current.toPlan();
        if (!queues(next, posed).equals(queues(plan, posed))) {
            Schedule adopted = isBetter ? Schedule.of(posed, proposal) : current;
            plan = next;
            grounds = task -> Grounds.of(adopted, author, task);
            changes.outdateMap();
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
        if (++failures >= MAX_FAILURES && !lastGood.equals(culprit)) {
            String account = problem + "; " + lastGood + " has taken over";
            choose(lastGood);
            problem = account;
        }
    }

    private String answered(long nowNanos) {
        String name = requireNonNull(asked, "an answer to no request");
        asked = null;
        answeredAtNanos = nowNanos;
        return name;
    }

    private Snapshot snapshot(MapperSettings settings, long nowNanos) {
        List<OpenJob> jobs = ledger.jobs().stream().map(job -> open(job, nowNanos)).toList();
        List<Snapshot.Running> running =
                ledger.leases().stream()
                        .filter(Lease::hasStarted)
                        .map(
                                lease ->
                                        new Snapshot.Running(
                                                lease.task.id,
                                                lease.mode,
                                                lease.members,
                                                lease.elapsedSeconds(nowNanos),
                                                lease.remainingSeconds(nowNanos)))
                        .toList();
        return new Snapshot(
                membership.network(),
                settings.assumedBytesPerSecond(),
                jobs,
                running,
                plan,
                Snapshot.Estimates.NONE,
                seeds.nextLong());
    }

    private OpenJob open(JobRun job, long nowNanos) {
        Set<String> waiting = new HashSet<>();
        Map<String, Set<String>> leftOut = new HashMap<>();
        Map<String, Set<String>> avoided = new HashMap<>();
        Map<String, OpenJob.Queued> queued = new HashMap<>();
        double ageSeconds = history.job(job.id, nowNanos).ageSeconds();
        Map<String, OpenJob.Stored> outputs = new HashMap<>();
        for (TaskRun task : job.tasks()) {
            String id = task.task.id();
            if (task.isWaiting()) {
                waiting.add(id);
                avoided.put(id, task.avoided(membership));
                task.queued().ifPresent(lease -> queued.put(id, queued(lease, nowNanos)));
                if (!task.without.isEmpty()) {
                    leftOut.put(
                            id,
                            task.without.stream()
                                    .map(each -> each.task.id())
                                    .collect(Collectors.toSet()));
                }
            } else if (task.isDone()) {
                outputs.put(
                        id,
                        new OpenJob.Stored(
                                requireNonNull(requireNonNull(task.accepted).output()),
                                stock.holders(task.output()),
                                (nowNanos - task.acceptedAtNanos) / 1e9));
            }
        }
        avoided.values().removeIf(Set::isEmpty);
        Map<String, OpenJob.Stored> files = new HashMap<>();
        job.definition
                .files()
                .forEach(
                        (path, content) ->
                                files.put(
                                        path,
                                        new OpenJob.Stored(
                                                content,
                                                stock.holdersOfFiles(content.digest()),
                                                ageSeconds)));
        return new OpenJob(
                job.id,
                job.definition,
                ageSeconds,
                waiting,
                leftOut,
                avoided,
                queued,
                outputs,
                files);
    }

    private OpenJob.Queued queued(Lease lease, long nowNanos) {
        boolean isFetching =
                membership
                        .find(lease.node())
                        .orElseThrow()
                        .report()
                        .work()
                        .waits()
                        .containsKey(lease.id);
        return new OpenJob.Queued(lease.node(), (nowNanos - lease.issuedAtNanos) / 1e9, isFetching);
    }

    private record Turn(TaskId task, int mode) {}
}
