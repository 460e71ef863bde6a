package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.orrery.simulator.world.Sketch.board;
import static org.orrery.simulator.world.Sketch.job;
import static org.orrery.simulator.world.Sketch.node;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.formats.files.Weather;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.simulator.world.Programs.Behaviour;

/** What holds of gangs, modes and devices under every scheduler. */
@RunWith(Parameterized.class)
public class GangTest extends Scenario {
    @Parameterized.Parameter public String scheduler;

    @Parameterized.Parameters(name = "{0}")
    public static Set<String> schedulers() {
        return SCHEDULERS.keySet();
    }

    private static Sketch wide(String... predecessors) {
        return task("wide", 0, predecessors).mode(3, 0, 10);
    }

    private void start(Network network) {
        boot(scheduler, network, Programs.AS_GUESSED);
    }

    @Test
    public void theFastestModeThatFitsRunsOnAllItsNodesAtOnce() {
        start(network(node("n1", 1, 1), board("n2", 0), node("n3", 1, 1)));

        JobView done =
                run(
                        job(
                                task("before", 1),
                                task("sar", 0, "before")
                                        .mode(1, 0, 600)
                                        .mode(0, 1, 30)
                                        .mode(2, 1, 20)
                                        .mode(4, 0, 1),
                                task("after", 1, "sar")));

        assertThat(done.seconds()).isCloseTo(22, within(0.01));
        assertThat(trials("sar"))
                .extracting(Trial::mode, Trial::rank, Trial::node)
                .containsExactlyInAnyOrder(tuple(2, 0, "n1"), tuple(2, 1, "n3"), tuple(2, 2, "n2"));
        assertThat(view("job", "sar").attempts()).isEqualTo(1);
    }

    @Test
    public void losingAMemberEndsTheOthersAndUsesNoRetry() {
        for (String victim : List.of("n1", "n2", "n3")) {
            start(nodes(3));
            cluster.submit("job", job(wide().mode(2, 0, 100)));
            pass(2);
            cluster.node(victim).crash();

            assertThat(finish("job").state()).as("without %s", victim).isEqualTo(JobState.DONE);
            assertThat(trials("wide"))
                    .extracting(Trial::mode, Trial::hasSucceeded)
                    .containsExactly(
                            tuple(0, false),
                            tuple(0, false),
                            tuple(0, false),
                            tuple(1, true),
                            tuple(1, true));
        }
    }

    @Test
    public void aMembersOwnFailureUsesOneRetryForTheWholeGang() {
        boot(
                scheduler,
                nodes(3),
                (task, node, attempt) ->
                        node.id().equals("n2")
                                ? new Behaviour(1, 7, 0)
                                : new Behaviour(1000, 0, 0));

        JobView ended = run(job(wide().retries(1)));

        assertThat(ended.seconds()).isLessThan(5);
        assertThat(failures("job", "wide"))
                .containsExactly("rank 1 on n2: exit status 7", "rank 1 on n2: exit status 7");
        assertThat(view("job", "wide").state()).isEqualTo(TaskView.State.FAILED);
        assertThat(view("job", "wide").node()).isEqualTo("n2");
    }

    @Test
    public void aGangRunsOnThroughTheLossOfAMapperThatIsNoMember() {
        start(nodes(4));
        cluster.submit("job", job(task("wide", 0).mode(3, 0, 60).on("n2", "n3", "n4")));
        pass(2);
        cluster.node("n1").crash();

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(trials("wide")).hasSize(3);
    }

    @Test
    public void smallTasksDoNotStarveAGangEvenIfTheirGuessesAreFarTooShort() {
        for (double guess : List.of(7.0, 6.9, 0.5)) {
            boot(scheduler, nodes(3), (task, node, attempt) -> new Behaviour(7, 0, 0));
            for (int at = 0; at < 30; at++) {
                String id = "small" + at;
                cluster.after(
                        2 * at,
                        () ->
                                cluster.submit(
                                        id, job(id, Priority.MEDIUM, null, task("small", guess))));
            }
            pass(5);
            double submitted = cluster.nowSeconds();

            run(job(wide()));

            assertThat(trials("wide").get(0).start() - submitted)
                    .as("with guesses of %s s", guess)
                    .isLessThan(2 * 7 + 1);
        }
    }

    @Test
    public void aBlockedGangHidesNoTaskThatEndsBeforeItCanStart() {
        start(nodes(3));
        cluster.submit("long", job(task("long", 100)));
        pass(1);
        cluster.submit("job", job(wide()));
        cluster.submit("short", job(task("short", 5)));
        cluster.submit("longer", job(task("later", 200)));

        assertThat(finish("short").seconds()).isCloseTo(5, within(0.01));
        assertThat(view("job", "wide").reason()).contains("n1, n2, n3");
        assertThat(finish("job").seconds()).isCloseTo(109, within(0.01));
    }

    @Test
    public void aGangWhoseMemberCannotGetItsInputLetsOtherWorkBy() {
        boot(scheduler, nodes(4), (task, node, attempt) -> new Behaviour(1, 0, 1000));
        cluster.strike(Weather.Kind.CUT, List.of("n4"), List.of("n2", "n3"), true);
        cluster.node("n1").setDiskFull(true);
        cluster.submit(
                "job",
                job(task("a", 1).on("n4"), task("wide", 0, "a").mode(2, 0, 1).on("n2", "n3")));
        pass(2);

        cluster.submit("other", job(task("other", 50).on("n2")));

        assertThat(finish("other").seconds()).isLessThan(70);
        assertThat(trials("wide")).isEmpty();
        cluster.node("n1").setDiskFull(false);
        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
    }

    @Test
    public void aDeviceIsHeldByOneTaskAtATime() {
        start(
                network(
                        new Node("n1", 1, new Resources(4, 0, Map.of("gpu", 2)), Set.of()),
                        node("n2", 1, 4)));

        JobView done =
                run(
                        job(
                                Stream.of(Sketch.tasks(4, 5))
                                        .map(task -> task.device("gpu"))
                                        .toArray(Sketch[]::new)));

        assertThat(done.seconds()).isCloseTo(10, within(0.01));
        assertThat(cluster.trials())
                .extracting(trial -> trial.attempt().devices().get("gpu").get(0))
                .containsExactly("0", "1", "0", "1");
    }

    @Test
    public void whatCannotBeFilledIsNamed() {
        start(nodes(2));
        cluster.submit(
                "job",
                job(
                        wide().mode(0, 1, 1),
                        task("tpu", 1).device("tpu"),
                        task("some", 0).mode(1, 0, 50).mode(3, 0, 1)));
        pass(1);

        assertThat(view("job", "wide").reason())
                .isEqualTo(
                        "no node can take it (mode 3+0: it needs 3 nodes, and 2 can take part; mode 0+1: n1, n2: no device 'fpga')");
        assertThat(view("job", "tpu").reason())
                .isEqualTo("no node can take it (n1, n2: no device 'tpu')");
        assertThat(view("job", "some").notes())
                .containsExactly("cannot use mode 3+0: it needs 3 nodes, and 2 can take part");
    }

    @Test
    public void aLoadedBitstreamIsUsedAgainAndLoadingCountsInTheChoiceOfMode() {
        start(network(board("n1", 8), board("n2", 8)));

        assertThat(
                        run(job(
                                        task("sar1", 0).mode(0, 1, 1).on("n2"),
                                        task("sar2", 0, "sar1").mode(0, 1, 1).mode(1, 0, 5)))
                                .state())
                .isEqualTo(JobState.DONE);
        cluster.submit(
                "again",
                job(
                        task("sar3", 0).mode(0, 1, 1).mode(1, 0, 5),
                        task("fft", 0, "sar3").mode(0, 1, 1).mode(1, 0, 5)));

        assertThat(finish("again").seconds()).isCloseTo(1 + 5, within(0.01));
        assertThat(only("sar1").finish() - only("sar1").start()).isCloseTo(9, within(0.01));
        assertThat(only("sar2").mode()).isEqualTo(0);
        assertThat(only("sar3").node()).isEqualTo("n2");
        assertThat(only("fft").mode()).isEqualTo(1);
    }

    @Test
    public void anUpsetVoidsTheResultAndASecondSendsTheTaskToItsCpuMode() {
        start(network(board("n1", 0)));
        cluster.submit("job", job(task("filter", 0).mode(0, 1, 5).mode(1, 0, 10)));
        cluster.after(4.9, cluster.node("n1")::upset);
        cluster.after(7, cluster.node("n1")::upset);

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(trials("filter"))
                .extracting(Trial::mode, Trial::hasSucceeded)
                .containsExactly(tuple(0, false), tuple(0, false), tuple(1, true));
    }

    @Test
    public void aTaskWithoutACpuModeWaitsForItsDriver() {
        start(network(board("n1", 0)));
        cluster.node("n1").setDriverMissing(true);
        cluster.submit("job", job(task("filter", 0).mode(0, 1, 5)));
        pass(5);
        assertThat(view("job", "filter").reason())
                .contains("n1: its fpga 0 is out of use: its driver is missing");

        cluster.node("n1").setDriverMissing(false);

        assertThat(finish("job").seconds()).isCloseTo(10, within(0.01));
    }

    @Test
    public void switchingSchedulersUnderLoadLosesAndRepeatsNothing() {
        start(nodes(3));
        cluster.setConditions(new Conditions(0, 0.2, 0.2, 0, 15));
        cluster.submit(
                "job",
                job(
                        Stream.concat(Stream.of(Sketch.tasks(90, 1)), Stream.of(wide("t0", "t1")))
                                .toArray(Sketch[]::new)));
        for (int turn = 0; turn < 20; turn++) {
            pass(1.3);
            cluster.tell(new MapperEvent.SchedulerChosen(turn % 2 == 0 ? "gang-olb" : scheduler));
        }

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(cluster.trials()).hasSize(90 + 3);
    }
}
