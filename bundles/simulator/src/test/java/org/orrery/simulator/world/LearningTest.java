package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.orrery.simulator.world.Sketch.job;
import static org.orrery.simulator.world.Sketch.node;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;
import static org.orrery.simulator.world.Sketch.tasks;
import static org.orrery.simulator.world.Sketch.unguessed;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.Footprint;
import org.orrery.api.model.Job;
import org.orrery.api.model.Link;
import org.orrery.api.model.Network;
import org.orrery.api.model.Profile;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.estimator.profile.internal.ProfileEstimator;
import org.orrery.formats.files.Weather;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.history.Lesson;
import org.orrery.scheduler.heft.internal.HeftScheduler;
import org.orrery.simulator.Simulation;

public class LearningTest extends Scenario {
    private static final Map<String, DurationEstimator> INSTALLED =
            Map.of("profile", new ProfileEstimator());

    /** Ten tasks of 1 s, and last one of 10 s. */
    private static final Job TENFOLD =
            job(
                    Stream.concat(
                                    IntStream.range(0, 10).mapToObj(i -> unguessed("short" + i)),
                                    Stream.of(unguessed("long")))
                            .toArray(Sketch[]::new));

    private static final Programs TENFOLD_PROGRAMS =
            (task, node, attempt) ->
                    new Programs.Behaviour(task.id().equals("long") ? 10 : 1, 0, 0);

    private int jobs;

    private void bootEstimating(Network network, Programs programs) {
        boot(setup(network, programs).estimating(INSTALLED).checked());
    }

    private JobView again(Job job) {
        String id = "run" + ++jobs;
        cluster.submit(id, job);
        return finish(id);
    }

    private static TaskView.AttemptView first(TaskView task) {
        return task.history().get(0);
    }

    @Test
    public void aJobWithoutSecondsIsMappedWellTheSecondTime() {
        bootEstimating(nodes(2), TENFOLD_PROGRAMS);

        assertThat(again(TENFOLD).seconds()).isGreaterThan(14);
        assertThat(again(TENFOLD).seconds()).isCloseTo(10, within(0.1));
        assertThat(first(view("run2", "long")).estimate().seconds()).isEqualTo(10);
        assertThat(member("n1").accuracy().share()).isCloseTo(1, within(0.001));
    }

    @Test
    public void withNoEstimatorTheGuessesStand() {
        boot(nodes(2), TENFOLD_PROGRAMS);
        again(TENFOLD);

        assertThat(again(TENFOLD).seconds()).isGreaterThan(14);
        assertThat(first(view("run2", "long")).estimate())
                .isEqualTo(new Estimate(1, 1, Estimate.Basis.NOTHING, null));
    }

    @Test
    public void profilesOutlastTheMapperAndAPowerCutOfAll() {
        bootEstimating(nodes(3), TENFOLD_PROGRAMS);
        again(TENFOLD);
        List<Profile> learnt = cluster.profiles();
        assertThat(learnt).hasSize(11);

        cluster.strike(Weather.Kind.CRASH, List.of("n1", "n2", "n3"), List.of(), true);
        cluster.strike(Weather.Kind.CRASH, List.of("n2", "n3"), List.of(), false);
        pass(90);

        assertThat(cluster.mapperIds()).containsExactly("n2");
        assertThat(cluster.profiles()).containsExactlyInAnyOrderElementsOf(learnt);
        assertThat(again(TENFOLD).seconds()).isCloseTo(10, within(0.1));
    }

    @Test
    public void aNewMapperDoesNotLearnFromTheSameRunTwice() {
        bootEstimating(nodes(3), Programs.AS_GUESSED);
        cluster.submit("job", job(task("a", 1).on("n2"), task("b", 30, "a").on("n2")));
        pass(10);
        cluster.node("n1").crash();
        finish("job");

        assertThat(cluster.profiles()).extracting(Profile::runs).containsExactly(1L, 1L);
    }

    @Test
    public void importedProfilesServeNodesThatTheyDoNotName() {
        bootEstimating(nodes(2), TENFOLD_PROGRAMS);
        again(TENFOLD);
        List<Profile> exported = cluster.profiles();

        bootEstimating(
                new Network(List.of(node("x", 1, 1), node("y", 1, 1)), List.of()),
                TENFOLD_PROGRAMS);
        cluster.tell(new MapperEvent.ProfilesImported(exported));
        List<Profile> once = cluster.profiles();
        cluster.tell(new MapperEvent.ProfilesImported(exported));

        assertThat(cluster.profiles()).isEqualTo(once).hasSize(11);
        assertThat(again(TENFOLD).seconds()).isCloseTo(10, within(0.1));
    }

    @Test
    public void theProfileThatChangedLongestAgoMakesRoom() {
        bootEstimating(nodes(2), Programs.AS_GUESSED);
        cluster.tell(
                new MapperEvent.ProfilesImported(
                        IntStream.range(0, Lesson.MAX_KEPT)
                                .mapToObj(
                                        i ->
                                                new Profile(
                                                        new Profile.Kind("old", "t" + i, 0, ""),
                                                        "n1",
                                                        1,
                                                        1,
                                                        1,
                                                        List.of(
                                                                new Footprint(
                                                                        0, 1, 1, 1, 1, 0, 0))))
                                .toList()));
        run(job(task("new", 1)));

        assertThat(cluster.profiles())
                .hasSize(Lesson.MAX_KEPT)
                .extracting(each -> each.kind().task())
                .contains("new", "t1")
                .doesNotContain("t0");
    }

    @Test
    public void aProfileLearntOnABusyNodeHoldsTheUnloadedTime() {
        bootEstimating(nodes(1), Programs.AS_GUESSED);
        cluster.node("n1").setLoad(3);
        pass(5);

        assertThat(run(job(task("a", 10))).seconds()).isCloseTo(40, within(0.1));
        assertThat(first(view("job", "a")).estimate().seconds()).isEqualTo(40);
        assertThat(cluster.profiles().get(0).footprints())
                .extracting(Footprint::seconds)
                .containsExactly(10.0);
    }

    @Test
    public void anAttemptThatOutlivedItsNodeTeachesNothing() {
        bootEstimating(nodes(1), Programs.AS_GUESSED);
        cluster.submit("job", job(task("a", 100)));
        pass(60);
        cluster.node("n1").kill();
        cluster.node("n1").boot();

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(trials("a")).hasSize(1);
        assertThat(cluster.profiles()).isEmpty();
    }

    @Test
    public void queuedWorkLeavesANodeThatItsOwnerStartsToUse() {
        bootEstimating(nodes(2), Programs.AS_GUESSED);
        cluster.submit("job", job(tasks(40, 2)));
        pass(0.5);
        cluster.node("n2").setLoad(4);
        pass(4);

        assertThat(view("job").tasks())
                .filteredOn(task -> "n2".equals(task.node()))
                .hasSizeLessThan(9);
        // The two nodes do 1.2 s of work a second. Half of it on n2 would take 200 s.
        assertThat(finish("job").seconds()).isLessThan(80 / 1.2 + 4);
    }

    @Test
    public void aRunningTasksEstimateFollowsItsPace() {
        bootEstimating(nodes(1), Programs.AS_GUESSED);
        cluster.submit("job", job(task("a", 100)));
        pass(40);
        assertThat(first(view("job", "a")).remainingSeconds()).isCloseTo(60, within(1.0));

        cluster.node("n1").setLoad(1);
        pass(20);
        assertThat(first(view("job", "a")).remainingSeconds()).isCloseTo(100, within(3.0));

        cluster.node("n1").setLoad(0);
        pass(10);
        assertThat(first(view("job", "a")).remainingSeconds()).isCloseTo(40, within(1.0));
    }

    @Test
    public void aTaskThatOverrunsItsLearntTimeIsRaced() {
        bootEstimating(
                nodes(2),
                (task, node, attempt) ->
                        new Programs.Behaviour(jobs == 2 && attempt == 1 ? 500 : 20, 0, 0));
        again(job(unguessed("a")));

        assertThat(again(job(unguessed("a"))).seconds()).isCloseTo(61, within(1.5));
    }

    @Test
    public void aLearntOutputKeepsItsReadersOffASlowLink() {
        Network network = new Network(nodes(2).nodes(), List.of(new Link("n1", "n2", 1e5)));
        bootEstimating(
                network,
                (task, node, attempt) ->
                        new Programs.Behaviour(3, 0, task.id().equals("make") ? 5_000_000 : 0));
        Job job = job(unguessed("make").on("n1"), unguessed("x", "make"), unguessed("y", "make"));
        again(job);
        cluster.submit("second", job);
        pass(1);

        assertThat(view("second").tasks()).extracting(TaskView::node).containsOnly("n1");
    }

    @Test
    public void aSimulationPlaysEachNodesLoadFromTheSubmissionOn() {
        Weather weather =
                new Weather(
                        0,
                        0,
                        List.of(),
                        List.of(new Weather.LoadTrace("n1", 10, List.of(1.0, 0.0, 3.0))));

        assertThat(
                        Simulation.of(
                                        job(task("a", 20)),
                                        nodes(1),
                                        weather,
                                        "heft",
                                        new HeftScheduler(),
                                        INSTALLED,
                                        1)
                                .makespan())
                .isCloseTo(40, within(0.1));
        assertThat(
                        Simulation.of(
                                        job(task("a", 20)),
                                        nodes(2),
                                        weather,
                                        "heft",
                                        new HeftScheduler(),
                                        INSTALLED,
                                        1)
                                .makespan())
                .isCloseTo(20, within(0.1));
    }

    @Test
    public void aModeThatHasNotRunIsEstimatedInProportionToOneThatHas() {
        bootEstimating(nodes(3), (task, node, attempt) -> new Programs.Behaviour(2, 0, 0));
        Job job = job(task("wide", 0).mode(3, 0, 100).mode(2, 0, 200));
        cluster.node("n3").crash();
        pass(10);
        assertThat(first(again(job).tasks().get(0)).mode()).isEqualTo("2+0");

        cluster.node("n3").boot();
        pass(10);
        TaskView.AttemptView second = first(again(job).tasks().get(0));

        assertThat(second.mode()).isEqualTo("3+0");
        assertThat(second.estimate().seconds()).isCloseTo(1, within(0.01));
    }

    @Test
    public void loadOverrulesTheOrderOfModesOnlyOnceTheTaskIsKnownToWantACore() {
        bootEstimating(nodes(3), (task, node, attempt) -> new Programs.Behaviour(10, 0, 0));
        Job job = job(task("wide", 0).mode(3, 0, 10).mode(2, 0, 12));
        cluster.node("n3").setLoad(4);
        pass(20);

        assertThat(first(again(job).tasks().get(0)).mode()).isEqualTo("3+0");
        assertThat(first(again(job).tasks().get(0)).mode()).isEqualTo("2+0");
    }
}
