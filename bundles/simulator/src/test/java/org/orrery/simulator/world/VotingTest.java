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
import java.util.stream.Stream;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.orrery.api.model.Network;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.formats.files.Weather;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.simulator.world.Programs.Behaviour;
import org.orrery.simulator.world.Programs.Output;

@RunWith(Parameterized.class)
public class VotingTest extends Scenario {
    @Parameterized.Parameter public String scheduler;

    @Parameterized.Parameters(name = "{0}")
    public static List<String> schedulers() {
        return List.of("heft", "gang-olb");
    }

    private static Behaviour writes(Output output, double seconds) {
        return new Behaviour(seconds, 0, 0, output, 0);
    }

    private void bootFlipping(Network network, String flipper) {
        boot(
                scheduler,
                network,
                (task, node, attempt) ->
                        writes(node.id().equals(flipper) ? Output.FLIPPED : Output.REPEATABLE, 1));
    }

    private JobView vote(String id, int replicas) {
        cluster.submit(id, job(task(id, 1).replicas(replicas)));
        return finish(id);
    }

    @Test
    public void onlyTheMajoritysOutputGoesOnAndTheOtherNodeIsNamed() {
        // The faulty node is the first to finish in one run, and the last in the other.
        for (double seconds : List.of(0.1, 5.0)) {
            boot(
                    scheduler,
                    nodes(3),
                    (task, node, attempt) ->
                            node.id().equals("n1")
                                    ? writes(Output.FLIPPED, seconds)
                                    : writes(Output.REPEATABLE, 1));

            JobView done = run(job(task("a", 1).replicas(3), task("b", 1, "a")));

            assertThat(done.state()).isEqualTo(JobState.DONE);
            assertThat(trials("a"))
                    .extracting(Trial::node)
                    .containsExactlyInAnyOrder("n1", "n2", "n3");
            assertThat(trials("a"))
                    .filteredOn(trial -> only("b").read().containsValue(trial.output().digest()))
                    .extracting(Trial::node)
                    .containsExactlyInAnyOrder("n2", "n3");
            assertThat(view("job", "a").notes()).containsExactly("n1 was outvoted");
            assertThat(cluster.status().nodes())
                    .extracting(NodeView::outvoted)
                    .containsExactly(1, 0, 0);
        }
    }

    @Test
    public void twoReplicasRunAThirdOnlyOnAMismatch() {
        bootFlipping(nodes(3), "none");
        assertThat(vote("agreed", 2).state()).isEqualTo(JobState.DONE);
        assertThat(trials("agreed")).hasSize(2);

        bootFlipping(nodes(3), "n1");
        assertThat(vote("split", 2).seconds()).isCloseTo(2, within(0.01));
        assertThat(view("split", "split").notes()).containsExactly("n1 was outvoted");
    }

    @Test
    public void withNoMajorityTheTaskFailsAndBlamesNobody() {
        boot(scheduler, nodes(4), (task, node, attempt) -> writes(Output.UNIQUE, 1));

        assertThat(vote("a", 3).state()).isEqualTo(JobState.FAILED);
        assertThat(view("a", "a").reason())
                .isEqualTo(
                        "there is no majority: the outputs of its replicas on n1, n2, n3 differ");
        assertThat(cluster.status().nodes()).allMatch(node -> node.outvoted() == 0);

        cluster.retry("a", 0);
        pass(5);
        assertThat(trials("a")).hasSize(6);
    }

    @Test
    public void eachOfTwoNodesHasOneVote() {
        bootFlipping(nodes(2), "none");
        assertThat(vote("agreed", 3).state()).isEqualTo(JobState.DONE);
        assertThat(trials("agreed")).hasSize(2);

        bootFlipping(nodes(2), "n2");
        assertThat(vote("tied", 3).state()).isEqualTo(JobState.FAILED);
        assertThat(view("tied", "tied").reason())
                .endsWith("n1, n2 differ, and no other node can run a third");
        assertThat(cluster.status().nodes()).allMatch(node -> node.outvoted() == 0);
    }

    @Test
    public void aNodeThatIsAloneRunsThemInTurn() {
        boot(
                scheduler,
                network(node("n1", 1, 3)),
                (task, node, attempt) ->
                        writes(attempt == 1 ? Output.FLIPPED : Output.REPEATABLE, 1));

        JobView done = vote("a", 3);

        assertThat(done.seconds()).isCloseTo(3, within(0.01));
        assertThat(done.results().get(0).output()).isEqualTo(trials("a").get(2).output());
        assertThat(member("n1").outvoted()).isZero();
    }

    @Test
    public void aNodeThatIsCutOffForAMomentDoesNotVoteAlone() {
        bootFlipping(nodes(3), "n1");
        cutOff("n1", true);
        pass(15);
        cluster.submit("a", job(task("a", 1).replicas(3)));
        pass(5);
        cluster.strike(Weather.Kind.CUT, List.of("n1"), List.of("n2", "n3"), false);
        pass(30);

        assertThat(trials("a")).filteredOn(trial -> trial.node().equals("n1")).hasSizeLessThan(2);
        assertThat(finish("a").results().get(0).output())
                .isEqualTo(
                        trials("a").stream()
                                .filter(trial -> trial.node().equals("n2"))
                                .findAny()
                                .orElseThrow()
                                .output());
    }

    @Test
    public void replicasShareAModeAndAnArchitecture() {
        boot(
                scheduler,
                network(
                        node("n1", 9, 1, "arm64"),
                        node("n2", 9, 1, "aarch64"),
                        node("n3", 1, 1, "amd64"),
                        node("n4", 1, 1, "x86_64"),
                        node("n5", 1, 1, "amd64"),
                        board("n6", 0)),
                Programs.AS_GUESSED);

        run(job(task("a", 0).mode(0, 1, 1).mode(1, 0, 10).replicas(3)));

        assertThat(trials("a"))
                .extracting(Trial::node, Trial::mode)
                .containsExactlyInAnyOrder(tuple("n3", 1), tuple("n4", 1), tuple("n5", 1));
    }

    @Test
    public void aCrashedReplicaIsOutweighedButTwoFailTheTask() {
        boot(
                scheduler,
                nodes(3),
                (task, node, attempt) ->
                        node.id().equals("n1") || (task.id().equals("b") && node.id().equals("n2"))
                                ? new Behaviour(0.1, 139, 0)
                                : writes(Output.REPEATABLE, 1));

        assertThat(vote("a", 3).state()).isEqualTo(JobState.DONE);
        assertThat(vote("b", 3).state()).isEqualTo(JobState.FAILED);
        assertThat(view("b", "b").reason()).isEqualTo("exit status 139");
        assertThat(cluster.trials()).hasSize(6);
    }

    @Test
    public void aMajorityWaitsOnlySoLongForAReplicaThatHangs() {
        boot(
                scheduler,
                nodes(3),
                (task, node, attempt) ->
                        writes(Output.REPEATABLE, node.id().equals("n3") ? 1e6 : 1));

        assertThat(vote("a", 3).seconds()).isBetween(11.0, 11.5);
    }

    @Test
    public void aLostReplicaRunsAgainElsewhere() {
        boot(
                scheduler,
                nodes(4),
                (task, node, attempt) ->
                        writes(node.id().equals("n2") ? Output.FLIPPED : Output.REPEATABLE, 30));
        cluster.submit("job", job(task("a", 30).replicas(3)));
        pass(1);
        cluster.node("n1").crash();

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(trials("a"))
                .extracting(Trial::node)
                .containsExactlyInAnyOrder("n1", "n2", "n3", "n4");
        assertThat(view("job", "a").notes()).containsExactly("n2 was outvoted");
    }

    @Test
    public void aNodeThatIsOutvotedAgainAndAgainIsSetAsideUntilItIsRestored() {
        bootFlipping(nodes(3), "n3");
        List.of("a", "b", "c").forEach(id -> vote(id, 3));
        assertThat(member("n3").closedBecause())
                .isEqualTo("it was outvoted 3 times, and is set aside until 'restore n3'");

        List.of("n1", "n2", "n3").forEach(id -> cluster.node(id).kill());
        List.of("n1", "n2", "n3").forEach(id -> cluster.node(id).boot());
        pass(10);
        assertThat(vote("d", 3).state()).isEqualTo(JobState.DONE);
        assertThat(trials("d")).extracting(Trial::node).containsExactlyInAnyOrder("n1", "n2");

        cluster.tell(new MapperEvent.NodeRestored("n3"));
        vote("e", 3);
        assertThat(member("n3").outvoted()).isEqualTo(1);
        assertThat(member("n3").closedBecause()).isNull();
    }

    @Test
    public void aLongRunOfSoundVotesClearsAStrayUpset() {
        boot(
                scheduler,
                nodes(3),
                (task, node, attempt) ->
                        writes(
                                task.id().equals("a") && node.id().equals("n1")
                                        ? Output.FLIPPED
                                        : Output.REPEATABLE,
                                1));
        vote("a", 3);

        run(
                job(
                        Stream.of(Sketch.tasks(100, 1))
                                .map(task -> task.replicas(3))
                                .toArray(Sketch[]::new)));

        assertThat(cluster.trials()).hasSize(303);
        assertThat(member("n1").outvoted()).isZero();
    }
}
