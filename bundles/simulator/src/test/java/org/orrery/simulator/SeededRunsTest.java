package org.orrery.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.Test;
import org.orrery.api.cluster.JobState;
import org.orrery.api.cluster.JobView;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Task;
import org.orrery.scheduler.heft.internal.HeftScheduler;
import org.orrery.simulator.Programs.Behaviour;

/** Random jobs on random clusters, with wrong guesses and a bad radio. A failure names its seed. */
public class SeededRunsTest {
    private static final int SEEDS = Integer.getInteger("orrery.seeds", 150);
    private static final int JOBS = 3;

    @Test
    public void whileNoNodeIsLostEveryTaskRunsExactlyOnce() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            VirtualCluster cluster = cluster(random);
            cluster.setRadio(new VirtualCluster.Radio(0.1, 0.2, 0.4));
            Map<String, Job> jobs = submit(cluster, random);

            requireOneLineage(cluster, jobs, seed);
            assertThat(cluster.trials())
                    .as("seed %d", seed)
                    .extracting(Trial::task)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    public void resultsHaveOneLineageThroughCrashesAndOutages() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            VirtualCluster cluster = cluster(random);
            cluster.setRadio(new VirtualCluster.Radio(0.3, 0.2, 2));
            Map<String, Job> jobs = submit(cluster, random);
            for (int fault = 0; fault < 4; fault++) {
                cluster.advance(Duration.ofMillis(random.nextInt(15_000)));
                VirtualNode victim = cluster.node("n" + (2 + random.nextInt(2)));
                boolean crash = random.nextBoolean();
                victim.setCutOff(true);
                if (crash) {
                    victim.crash();
                }
                cluster.advance(Duration.ofMillis(random.nextInt(40_000)));
                victim.setCutOff(false);
                if (crash) {
                    victim.boot();
                }
            }
            requireOneLineage(cluster, jobs, seed);
        }
    }

    private static VirtualCluster cluster(Random random) {
        List<Node> nodes = new ArrayList<>();
        for (int count = 3 + random.nextInt(3); nodes.size() < count; ) {
            nodes.add(
                    Sketch.node(
                            "n" + (nodes.size() + 1),
                            0.5 + random.nextDouble() * 2,
                            1 + random.nextInt(2)));
        }
        Programs erratic =
                (task, node, attempt) ->
                        new Behaviour(
                                random.nextDouble() * random.nextDouble() * 12,
                                0,
                                random.nextInt(200_000_000));
        return new VirtualCluster(
                new Network(nodes, List.of()),
                Map.of("heft", new HeftScheduler()),
                "heft",
                erratic,
                random.nextLong());
    }

    private static Map<String, Job> submit(VirtualCluster cluster, Random random) {
        Map<String, Job> jobs = new TreeMap<>();
        while (jobs.size() < JOBS) {
            Sketch[] tasks = new Sketch[1 + random.nextInt(20)];
            for (int i = 0; i < tasks.length; i++) {
                String[] inputs =
                        IntStream.range(0, i)
                                .filter(earlier -> random.nextInt(5) == 0)
                                .mapToObj(earlier -> "t" + earlier)
                                .toArray(String[]::new);
                tasks[i] = Sketch.task("t" + i, random.nextDouble() * 5, inputs);
                if (random.nextInt(8) == 0) {
                    tasks[i].on("n" + (1 + random.nextInt(3)));
                }
            }
            String id = "job" + jobs.size();
            jobs.put(id, Sketch.job(List.of(Priority.values()).get(random.nextInt(3)), tasks));
            cluster.submit(id, jobs.get(id));
            cluster.advance(Duration.ofMillis(random.nextInt(4000)));
        }
        return jobs;
    }

    /** Follows each result back through what its trial really read. */
    private static void requireOneLineage(VirtualCluster cluster, Map<String, Job> jobs, int seed) {
        for (String id : jobs.keySet()) {
            JobView view = cluster.finish(id, Scenario.LONG_ENOUGH);
            assertThat(view.state()).as("seed %d: %s", seed, view).isEqualTo(JobState.DONE);

            Map<Digest, Trial> makers = new HashMap<>();
            cluster.trials().forEach(trial -> makers.put(trial.output().digest(), trial));
            Set<Trial> lineage = new HashSet<>();
            Deque<Digest> next = new ArrayDeque<>();
            view.results().forEach(result -> next.add(result.output().digest()));
            while (!next.isEmpty()) {
                Trial maker = makers.get(next.remove());
                if (lineage.add(maker)) {
                    next.addAll(maker.read());
                }
            }
            assertThat(lineage)
                    .as("seed %d, %s", seed, id)
                    .extracting(trial -> trial.task().task())
                    .containsExactlyInAnyOrderElementsOf(
                            jobs.get(id).tasks().stream().map(Task::id).toList());
        }
    }
}
