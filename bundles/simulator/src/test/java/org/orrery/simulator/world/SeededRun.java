package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.orrery.api.adapter.Annex;
import org.orrery.api.adapter.Blame;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Member;
import org.orrery.api.model.Network;
import org.orrery.api.model.Resources;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.estimator.profile.internal.ProfileEstimator;
import org.orrery.planning.PlanCheck;
import org.orrery.planning.Problem;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.scheduler.search.internal.SearchScheduler;

/**
 * One run that a seed decides: a cluster, jobs with wrong guesses, users' requests, and a storm of
 * faults. The simulator checks safety after each step. Then the storm ends, and the cluster must
 * finish every job and fall quiet. Last, it must finish one more job while it loses a node for
 * good.
 */
final class SeededRun {
    private static final double STORM_SECONDS = 70;
    private static final Duration RECOVERY = Duration.ofMinutes(10);

    /**
     * Faults that could lose a node, and so make a task run twice, are left out of one run in this
     * many.
     */
    private static final int GENTLE_ONE_IN = 6;

    private final long seed;
    private final SplittableRandom random;
    private final boolean isGentle;
    private final List<String> ids = new ArrayList<>();
    private final Map<String, Job> jobs = new TreeMap<>();
    private final Set<String> cancelled = new HashSet<>();
    private final Set<String> retried = new HashSet<>();
    private final Set<String> preempted = new HashSet<>();
    private final VirtualCluster cluster;
    private final Storm storm;
    private final Setup setup;
    private final Workload workload;

    SeededRun(long seed) {
        this.seed = seed;
        this.random = new SplittableRandom(seed);
        this.isGentle = random.nextInt(GENTLE_ONE_IN) == 0;
        this.workload = new Workload(random.split(), seed % 3 != 0);
        this.setup = setup();
        this.cluster = new VirtualCluster(setup);
        this.storm = new Storm(cluster, setup, random.split());
        if (seed % 5 == 0) {
            addAnnex(new SplittableRandom(-seed));
        }
    }

    VirtualCluster cluster() {
        return cluster;
    }

    int preemptions() {
        return preempted.size();
    }

    /** Runs it, and returns an account of the first broken promise, if any. */
    Optional<String> failure() {
        return account(
                seed,
                cluster,
                () -> {
                    weather();
                    recover();
                    if (ids.size() > 1 && setup.candidates() > 1 && random.nextBoolean()) {
                        bereave();
                    }
                });
    }

    static Optional<String> account(long seed, VirtualCluster cluster, Course course) {
        try {
            course.run();
            return Optional.empty();
        } catch (AssertionError | RuntimeException | Refusal breach) {
            String history =
                    cluster.chronicle().entries().stream()
                            .map(Chronicle.Entry::toString)
                            .collect(Collectors.joining("\n"));
            String where =
                    breach instanceof AssertionError
                            ? ""
                            : " at " + Stream.of(breach.getStackTrace()).limit(6).toList();
            return Optional.of(
                    String.format(
                            Locale.ROOT,
                            "seed %d, at %.1f s: %s%s%nTo repeat it: -Dorrery.seed=%d%n%s",
                            seed,
                            cluster.nowSeconds(),
                            breach,
                            where,
                            seed,
                            history));
        }
    }

    /** In a storm its queue swings, its adapter comes and goes, and it evicts and refuses. */
    private void addAnnex(SplittableRandom luck) {
        VirtualAnnex annex = cluster.node(ids.get(luck.nextInt(ids.size()))).annex();
        annex.install(
                new Annex(
                        new Resources(
                                1 + luck.nextInt(6), Resources.UNLIMITED_MEMORY, Map.of("gpu", 2)),
                        Set.of("amd64"),
                        1 + luck.nextDouble() * 3,
                        0.5,
                        null));
        annex.setWaitSeconds(luck.nextDouble() * 3);
        for (int faults = isGentle ? 0 : luck.nextInt(8); faults > 0; faults--) {
            double waitSeconds = luck.nextDouble() * luck.nextDouble() * 100;
            List<Runnable> kinds =
                    List.of(
                            () -> annex.setWaitSeconds(waitSeconds),
                            () -> annex.evict(Blame.NOBODY),
                            () -> annex.evict(Blame.NODE),
                            () -> annex.setRefusal("it is full"),
                            () -> annex.setRefusal(null),
                            () -> annex.setInstalled(false),
                            () -> annex.setInstalled(true));
            cluster.after(luck.nextDouble() * STORM_SECONDS, kinds.get(luck.nextInt(kinds.size())));
        }
    }

    private void weather() {
        if (isGentle) {
            cluster.setConditions(new Conditions(0.02, 0.3, 0.3, 0, 15));
        } else {
            storm.brew(STORM_SECONDS);
        }
        for (int count = 1 + random.nextInt(3); jobs.size() < count; ) {
            String id = "job" + jobs.size();
            Job job = workload.job("model" + jobs.size() % 2, ids);
            jobs.put(id, job);
            double at = random.nextDouble() * STORM_SECONDS / 2;
            cluster.after(at, () -> cluster.submit(id, job));
            if (!isGentle && random.nextInt(6) == 0) {
                cancelled.add(id);
                cluster.after(at + random.nextDouble() * 20, () -> cluster.cancel(id));
            }
        }
        for (int switches = random.nextInt(4); switches > 0; switches--) {
            MapperEvent choice = new MapperEvent.SchedulerChosen(anyScheduler());
            cluster.after(
                    random.nextDouble() * STORM_SECONDS / 2,
                    () -> {
                        if (!cluster.mapperIds().isEmpty()) {
                            cluster.tell(choice);
                        }
                    });
        }
        cluster.advance(Duration.ofSeconds((long) STORM_SECONDS));
    }

    private void recover() throws Refusal {
        cluster.setConditions(new Conditions(0, 0, 0.05, 0, 15));
        require(cluster::isWhole, "the nodes do not agree on one mapper");
        require(cluster::hasAnswered, "a request is never confirmed");
        // Stragglers have arrived by then, and all the news of either side of a cut has spread.
        cluster.advance(Duration.ofSeconds(isGentle ? 0 : (long) Conditions.STRAGGLER_SECONDS));
        for (String id : jobs.keySet()) {
            JobView job = end(id);
            if (job.state() != JobState.DONE && random.nextBoolean()) {
                retried.add(id);
                cluster.retry(id, job.round());
                require(cluster::hasAnswered, "a retry is never confirmed");
                job = end(id);
            }
            job.tasks().stream()
                    .flatMap(task -> task.history().stream())
                    .filter(
                            attempt ->
                                    attempt.outcome() != null
                                            && String.valueOf(attempt.outcome().failure())
                                                    .startsWith("preempted by"))
                    .forEach(attempt -> preempted.add(attempt.assignment()));
            judge(job);
        }
        require(
                () -> cluster.trials().stream().allMatch(trial -> Double.isFinite(trial.finish())),
                "a stray process lives on");
        assertThat(cluster.status().nodes())
                .as("the nodes that are blamed")
                .allMatch(node -> node.outvoted() == 0 || node.id().equals(workload.flipper()));
        require(this::isQuiet, "the map keeps changing");
        if (isGentle
                && cluster.chronicle().entries().stream()
                        .noneMatch(
                                entry ->
                                        entry.text().contains("has lost")
                                                || entry.text().contains("steps down"))) {
            assertThat(cluster.trials())
                    .filteredOn(
                            trial ->
                                    trial.hasSucceeded()
                                            && trial.rank() == 0
                                            && trial.isWhole()
                                            && !retried.contains(trial.task().job()))
                    .extracting(
                            trial ->
                                    trial.attempt().poll() == null
                                            ? trial.task()
                                            : trial.attempt().key())
                    .as("successes while no node was lost")
                    .doesNotHaveDuplicates();
            assertThat(cluster.trials())
                    .filteredOn(
                            trial ->
                                    trial.behaviour().exitStatus() == 0
                                            && trial.attempt().poll() == null
                                            && !trial.attempt().isOfGang()
                                            && !retried.contains(trial.task().job())
                                            && !preempted.contains(trial.assignment()))
                    .extracting(Trial::task)
                    .as("runs while no node was lost")
                    .doesNotHaveDuplicates();
        }
    }

    /** Promise 2: once a job has been acknowledged, any one node may go for good. */
    private void bereave() throws Refusal {
        String victim =
                random.nextBoolean()
                        ? cluster.mapperIds().get(0)
                        : ids.get(random.nextInt(ids.size()));
        ids.remove(victim);
        jobs.put("last", workload.job("new model", ids));
        cluster.submit("last", jobs.get("last"));
        require(cluster::hasAnswered, "a submission is never confirmed");
        cluster.advance(Duration.ofMillis(random.nextInt(1 + random.nextInt(20_000))));
        cluster.node(victim).crash();
        require(cluster::isWhole, "the survivors do not agree on one mapper");
        judge(end("last"));
    }

    private JobView end(String id) throws Refusal {
        if (!cluster.advanceUntil(() -> cluster.hasEnded(id), RECOVERY)) {
            throw new AssertionError("the job never ends: " + cluster.job(id));
        }
        return cluster.job(id);
    }

    /** Each way to end needs a cause, and results must be there to be fetched. */
    private void judge(JobView job) {
        if (job.state() == JobState.CANCELLED) {
            assertThat(cancelled).contains(job.id());
            assertThat(retried).doesNotContain(job.id());
            return;
        }
        for (TaskView task : job.tasks()) {
            if (task.state() == TaskView.State.FAILED) {
                List<Trial> trials =
                        cluster.trials().stream()
                                .filter(
                                        trial ->
                                                trial.task()
                                                        .equals(new TaskId(job.id(), task.id())))
                                .toList();
                int retries =
                        jobs.get(job.id()).tasks().stream()
                                .filter(each -> each.id().equals(task.id()))
                                .findAny()
                                .orElseThrow()
                                .retries();
                long failures =
                        trials.stream()
                                .filter(trial -> trial.behaviour().exitStatus() != 0)
                                .count();
                boolean maySplit =
                        trials.stream()
                                .anyMatch(
                                        trial ->
                                                trial.behaviour().output() == Programs.Output.UNIQUE
                                                        || trial.behaviour().output()
                                                                == Programs.Output.FLIPPED);
                assertThat(
                                failures > retries
                                        || (maySplit
                                                && task.reason().startsWith("there is no majority"))
                                        || (task.attempts() >= 5
                                                && (task.reason().startsWith("its node failed")
                                                        || task.reason()
                                                                .startsWith("a device failed"))))
                        .as("%s has cause to fail", task)
                        .isTrue();
            }
        }
        assertThat(
                        job.state() == JobState.DONE
                                || job.tasks().stream()
                                        .anyMatch(task -> task.state() == TaskView.State.FAILED))
                .as("%s has cause to fail", job)
                .isTrue();
        for (JobView.Result result : job.results()) {
            Digest digest = result.output().digest();
            assertThat(ids)
                    .as("holders of %s", result)
                    .anyMatch(node -> cluster.node(node).disk.read(VirtualDisk.whole(digest)));
        }
    }

    private boolean isQuiet() {
        int maps = cluster.radio().mapsPublished();
        cluster.advance(Duration.ofSeconds(5));
        return cluster.radio().mapsPublished() == maps;
    }

    private void require(BooleanSupplier condition, String otherwise) {
        assertThat(cluster.advanceUntil(condition, RECOVERY)).withFailMessage(otherwise).isTrue();
    }

    private String anyScheduler() {
        return random.nextInt(3) == 0
                ? "heft"
                : List.copyOf(Scenario.SCHEDULERS.keySet())
                        .get(random.nextInt(Scenario.SCHEDULERS.size()));
    }

    private Setup setup() {
        workload.nodes().forEach(node -> ids.add(node.id()));
        SplittableRandom luck = random.split();
        Scheduler search = new SearchScheduler();
        Scheduler moody =
                (snapshot, budget, proposals) -> {
                    if (luck.nextInt(5) > 0) {
                        search.plan(
                                snapshot,
                                budget.steps() == null ? budget : Budget.ofSteps(4000, 1),
                                proposals);
                    } else if (luck.nextBoolean()) {
                        proposals.accept(
                                new Plan(
                                        List.of(
                                                new Placement(
                                                        new TaskId("job0", "t0"),
                                                        0,
                                                        List.of(
                                                                new Member(
                                                                        "n9", Resources.ONE_SLOT)),
                                                        0,
                                                        1))));
                    }
                };
        Map<String, Scheduler> schedulers = new TreeMap<>(Scenario.SCHEDULERS);
        schedulers.replaceAll(
                (name, shipped) ->
                        (snapshot, budget, proposals) ->
                                shipped.plan(
                                        snapshot,
                                        budget,
                                        plan -> {
                                            assertThat(PlanCheck.fault(new Problem(snapshot), plan))
                                                    .as("what is wrong with the plan of %s", name)
                                                    .isEmpty();
                                            proposals.accept(plan);
                                        }));
        schedulers.put("moody", moody);
        return new Setup(
                new Network(workload.nodes(), List.of()),
                random.nextInt(4) == 0 ? 1 + random.nextInt(2) : 3,
                random.nextInt(5) == 0,
                Tuning.STANDARD,
                schedulers,
                random.nextInt(6) == 0 ? "moody" : anyScheduler(),
                seed % 2 == 0 ? Map.of() : Map.of("profile", new ProfileEstimator()),
                workload.programs(!isGentle),
                random.nextLong(),
                true);
    }

    interface Course {
        void run() throws Refusal;
    }
}
