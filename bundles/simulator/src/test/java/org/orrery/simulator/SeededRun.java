package org.orrery.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import org.orrery.api.cluster.JobState;
import org.orrery.api.cluster.JobView;
import org.orrery.api.cluster.Refusal;
import org.orrery.api.cluster.TaskView;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Member;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.estimator.profile.internal.ProfileEstimator;
import org.orrery.scheduler.heft.internal.HeftScheduler;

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
    private final VirtualCluster cluster;
    private final Storm storm;
    private final Setup setup;

    SeededRun(long seed) {
        this.seed = seed;
        this.random = new SplittableRandom(seed);
        this.isGentle = random.nextInt(GENTLE_ONE_IN) == 0;
        this.setup = setup();
        this.cluster = new VirtualCluster(setup);
        this.storm = new Storm(cluster, setup, random.split());
    }

    VirtualCluster cluster() {
        return cluster;
    }

    /** Runs it, and returns an account of the first broken promise, if any. */
    Optional<String> failure() {
        try {
            weather();
            recover();
            if (ids.size() > 1 && setup.candidates() > 1 && random.nextBoolean()) {
                bereave();
            }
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

    private void weather() {
        if (isGentle) {
            cluster.setConditions(new Conditions(0.02, 0.3, 0.3, 0, 15));
        } else {
            storm.brew(STORM_SECONDS);
        }
        for (int count = 1 + random.nextInt(3); jobs.size() < count; ) {
            String id = "job" + jobs.size();
            Job job = job("model" + jobs.size() % 2, ids);
            jobs.put(id, job);
            double at = random.nextDouble() * STORM_SECONDS / 2;
            cluster.after(at, () -> cluster.submit(id, job));
            if (!isGentle && random.nextInt(6) == 0) {
                cancelled.add(id);
                cluster.after(at + random.nextDouble() * 20, () -> cluster.cancel(id));
            }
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
            judge(job);
        }
        require(
                () -> cluster.trials().stream().allMatch(trial -> Double.isFinite(trial.finish())),
                "a stray process lives on");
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
                                    trial.behaviour().exitStatus() == 0
                                            && !retried.contains(trial.task().job()))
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
        jobs.put("last", job("new model", ids));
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
                assertThat(
                                failures > retries
                                        || (task.attempts() >= 5
                                                && task.reason().startsWith("its node failed")))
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

    private Setup setup() {
        List<Node> nodes = new ArrayList<>();
        for (int count = 1 + random.nextInt(3) + random.nextInt(4); nodes.size() < count; ) {
            ids.add("n" + (nodes.size() + 1));
            nodes.add(
                    Sketch.node(
                            ids.get(nodes.size()),
                            0.5 + random.nextDouble() * 2,
                            1 + random.nextInt(2)));
        }
        SplittableRandom luck = random.split();
        Programs erratic =
                (task, node, attempt) -> {
                    boolean overruns = !isGentle && luck.nextInt(40) == 0;
                    double seconds =
                            luck.nextDouble() * luck.nextDouble() * 9 + (overruns ? 30 : 0);
                    Programs.Output output =
                            task.id().startsWith("same")
                                    ? Programs.Output.REPEATABLE
                                    : task.id().startsWith("void")
                                            ? Programs.Output.EMPTY
                                            : Programs.Output.UNIQUE;
                    return new Programs.Behaviour(
                            seconds,
                            luck.nextInt(40) == 0 ? 1 : 0,
                            luck.nextInt(200_000_000),
                            output);
                };
        Scheduler heft = new HeftScheduler();
        Scheduler moody =
                (snapshot, budget, proposals) -> {
                    if (luck.nextInt(5) > 0) {
                        heft.plan(snapshot, budget, proposals);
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
        return new Setup(
                new Network(nodes, List.of()),
                random.nextInt(4) == 0 ? 1 + random.nextInt(2) : 3,
                random.nextInt(5) == 0,
                Tuning.STANDARD,
                Map.of("heft", heft, "moody", moody),
                random.nextInt(6) == 0 ? "moody" : "heft",
                seed % 2 == 0 ? Map.of() : Map.of("profile", new ProfileEstimator()),
                erratic,
                random.nextLong(),
                true);
    }

    /** A job with a shipped file, some of whose tasks may be pinned to one of {@code nodes}. */
    private Job job(String file, List<String> nodes) {
        List<String> names = new ArrayList<>();
        List<Sketch> tasks = new ArrayList<>();
        for (int count = 1 + random.nextInt(14); tasks.size() < count; ) {
            String name =
                    List.of("t", "t", "t", "t", "same", "same", "void").get(random.nextInt(7))
                            + tasks.size();
            List<String> inputs =
                    names.stream().filter(earlier -> random.nextInt(names.size() + 2) < 2).toList();
            int required =
                    random.nextInt(6) == 0 ? random.nextInt(inputs.size() + 1) : inputs.size();
            int parts = required > 0 && random.nextInt(5) == 0 ? 1 : 0;
            Sketch task =
                    Sketch.task(
                                    name,
                                    random.nextDouble() * 5,
                                    inputs.subList(parts, required).toArray(String[]::new))
                            .waitsFor(
                                    random.nextInt(10),
                                    inputs.subList(required, inputs.size()).toArray(String[]::new))
                            .retries(random.nextInt(2));
            inputs.subList(0, parts).forEach(input -> task.readsPartOf(input, 1000));
            switch (random.nextInt(10)) {
                case 0 -> task.on(nodes.get(random.nextInt(nodes.size())));
                case 1 -> task.keep();
                case 2 -> task.file("model");
                default -> {}
            }
            names.add(name);
            tasks.add(task);
        }
        Content model = new Content(Digest.of(file.getBytes(UTF_8)), 50_000_000);
        return Sketch.job(
                        List.of(Priority.values()).get(random.nextInt(3)),
                        tasks.toArray(Sketch[]::new))
                .withFiles(Map.of("model", model));
    }
}
