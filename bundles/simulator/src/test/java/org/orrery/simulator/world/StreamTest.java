package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.orrery.simulator.world.Sketch.job;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;
import static org.orrery.simulator.world.Sketch.tasks;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;
import org.orrery.api.plan.Scheduler;
import org.orrery.protocol.cluster.Glance;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.scheduler.heft.internal.HeftScheduler;

/** Jobs of very many short tasks. */
public class StreamTest extends Scenario {
    private static final double SHORT = 0.002;

    private static Sketch[] chain(int length) {
        return IntStream.range(0, length)
                .mapToObj(i -> i == 0 ? task("t0", SHORT) : task("t" + i, SHORT, "t" + (i - 1)))
                .toArray(Sketch[]::new);
    }

    @Test
    public void aChainNeverWaitsForTheMapperAndCostsFewMessages() {
        boot(setup(nodes(2), Programs.AS_GUESSED));
        int maps = cluster.radio().mapsPublished();

        assertThat(run(job(chain(2_000))).seconds()).isCloseTo(2_000 * SHORT, within(0.01));

        assertThat(cluster.trials()).hasSize(2_000);
        assertThat(cluster.radio().mapsPublished() - maps).isLessThan(40);
    }

    @Test
    public void aStreamTakesFewReports() {
        boot(setup(nodes(2), Programs.AS_GUESSED));
        int reports = cluster.radio().reportsPublished();

        assertThat(
                        run(job(
                                        Stream.of(chain(2_000))
                                                .map(task -> task.on("n2"))
                                                .toArray(Sketch[]::new)))
                                .state())
                .isEqualTo(JobState.DONE);

        assertThat(cluster.radio().reportsPublished() - reports).isLessThan(200);
    }

    @Test
    public void aNodeThatIsKilledInMidStreamCostsNoPromise() {
        for (String victim : List.of("n1", "n2")) {
            boot(nodes(3));
            cluster.submit(
                    "job",
                    job(
                            Stream.concat(
                                            Stream.of(chain(300)),
                                            IntStream.range(0, 600)
                                                    .mapToObj(i -> task("wide" + i, SHORT)))
                                    .toArray(Sketch[]::new)));
            pass(0.25);

            cluster.node(victim).kill();
            pass(1);
            cluster.node(victim).boot();

            assertThat(finish("job").state()).as(victim).isEqualTo(JobState.DONE);
        }
    }

    @Test
    public void aVastJobIsPlannedPieceByPieceWithNoGap() {
        List<Integer> sizes = new ArrayList<>();
        Scheduler watched =
                (snapshot, budget, proposals) -> {
                    sizes.add(snapshot.jobs().get(0).waiting().size());
                    new HeftScheduler().plan(snapshot, budget, proposals);
                };
        boot(new Setup(nodes(4), Map.of("watched", watched), "watched", Programs.AS_GUESSED, 1));

        JobView job = run(job(tasks(16_000, SHORT)));

        assertThat(job.state()).isEqualTo(JobState.DONE);
        assertThat(cluster.trials()).hasSize(16_000);
        assertThat(cluster.trials().get(15_999).start() - cluster.trials().get(0).start())
                .isLessThan(1.05 * 16_000 * SHORT / 4);
        assertThat(sizes).allMatch(size -> size <= 10_000);
    }

    @Test
    public void tasksThatCanRunNowhereHideNoOthersOfAVastJob() {
        boot(setup(nodes(1), Programs.AS_GUESSED));

        cluster.submit(
                "job",
                job(
                        Stream.concat(
                                        Stream.of(tasks(11_000, SHORT))
                                                .map(task -> task.needs("camera")),
                                        Stream.of(task("free", SHORT)))
                                .toArray(Sketch[]::new)));
        pass(1);

        assertThat(only("free").finish()).isFinite();
    }

    @Test
    public void aGlanceCountsAsTheWholeViewDoesAndListsAFewOfEachKind() throws Exception {
        boot(
                setup(
                        nodes(2),
                        (task, node, attempt) ->
                                new Programs.Behaviour(1, task.id().equals("bad") ? 1 : 0, 0)));
        cluster.submit(
                "job",
                job(
                        Stream.concat(
                                        Stream.of(
                                                task("bad", 100).retries(0),
                                                task("skipped", 1, "bad")),
                                        Stream.of(tasks(Glance.MOST_TASKS, 1)))
                                .toArray(Sketch[]::new)));
        pass(10.5);

        VirtualMapper mapper = cluster.node("n1").mapper().orElseThrow();
        Glance brief = mapper.brief("job").orElseThrow();
        assertThat(brief.counts())
                .isEqualTo(Glance.of(mapper.shown("job").orElseThrow()).counts())
                .hasSize(5);
        assertThat(brief.job().tasks())
                .extracting(TaskView::state)
                .containsOnly(TaskView.State.RUNNING, TaskView.State.WAITING, TaskView.State.FAILED)
                .hasSize(2 + 8 + 1);
    }
}
