package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.orrery.simulator.world.Sketch.job;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;
import static org.orrery.simulator.world.Sketch.tasks;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.Test;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.scheduler.heft.internal.HeftScheduler;

/** When a node is given up, and when a task is. */
public class DetectionTest extends Scenario {
    private double secondsUntil(String node, NodeView.State state) {
        double began = cluster.nowSeconds();
        cluster.advanceUntil(() -> member(node).state() == state, LONG_ENOUGH);
        return cluster.nowSeconds() - began;
    }

    private long losses() {
        return cluster.chronicle().entries().stream()
                .filter(entry -> entry.text().contains("has lost"))
                .count();
    }

    @Test
    public void aWillIsQuickerThanSilence() {
        boot(nodes(4));
        cluster.node("n4").kill();
        assertThat(secondsUntil("n4", NodeView.State.LOST)).isLessThan(1.5);

        cluster.node("n3").setFrozen(true);
        double suspect = secondsUntil("n3", NodeView.State.SUSPECT);
        double lost = secondsUntil("n3", NodeView.State.LOST);
        assertThat(lost).isCloseTo(2, within(0.3));
        assertThat(suspect + lost).isBetween(2.9, 4.8);
    }

    @Test
    public void aBadLinkEarnsPatienceAndLosesItOnceItIsSteady() {
        boot(nodes(4));
        cluster.setConditions(new Conditions(0.1, 0, 4, 0, 15));
        pass(120);
        long early = losses();
        pass(1200);
        assertThat(losses()).isEqualTo(early);
        cluster.node("n4").setFrozen(true);
        assertThat(secondsUntil("n4", NodeView.State.LOST)).isBetween(8.0, 60.0);

        cluster.setConditions(Conditions.PERFECT);
        pass(600);
        cluster.node("n3").setFrozen(true);
        assertThat(secondsUntil("n3", NodeView.State.LOST)).isLessThan(4.8);
    }

    @Test
    public void aFreezeEarnsNoPatienceThoughTheReportsAfterItAreMissed() {
        boot(nodes(4));
        List<String> candidates = List.of("n1", "n2", "n3");
        for (int freezes = 0; freezes < 5; freezes++) {
            cluster.node("n4").setFrozen(true);
            assertThat(secondsUntil("n4", NodeView.State.LOST)).isLessThan(4.8);
            pass(0.2);

            cluster.radio().cut(List.of("n4"), candidates, true);
            cluster.node("n4").setFrozen(false);
            // Each change is reported at once.
            for (boolean draining : List.of(true, false, true, false)) {
                cluster.node("n4").setDraining(draining);
                pass(0.3);
            }
            cluster.radio().cut(List.of("n4"), candidates, false);
            assertThat(cluster.advanceUntil(cluster::isWhole, LONG_ENOUGH)).isTrue();
            pass(2);
        }
    }

    @Test
    public void aMapperThatWasPausedLosesNobody() {
        boot(
                new Setup(
                        nodes(3),
                        1,
                        true,
                        Tuning.STANDARD,
                        Map.of("heft", new HeftScheduler()),
                        "heft",
                        Map.of(),
                        Programs.AS_GUESSED,
                        1,
                        true));
        cluster.submit("job", job(tasks(3, 100)));
        pass(5);
        cluster.node("n1").setFrozen(true);
        pass(12);
        cluster.node("n1").setFrozen(false);
        cluster.node("n1").jumpClock(Duration.ofSeconds(60));

        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(losses()).isZero();
    }

    @Test
    public void aMapperThatKeepsFreezingEarnsNoPatienceAndItsThawDeposesNobody() {
        boot(nodes(3));
        for (int freezes = 0; freezes < 20; freezes++) {
            String frozen = cluster.mapperIds().get(0);
            cluster.node(frozen).setFrozen(true);
            assertThat(
                            cluster.advanceUntil(
                                    () -> !cluster.mapperIds().isEmpty(), Duration.ofSeconds(5)))
                    .isTrue();
            pass(freezes % 4);

            cluster.node(frozen).setFrozen(false);
            assertThat(
                            cluster.advanceUntil(
                                    () -> cluster.mapperIds().isEmpty(), Duration.ofMillis(10_100)))
                    .isFalse();
            assertThat(cluster.isWhole()).isTrue();
        }
    }

    @Test
    public void anOverrunIsRacedOnAnIdleNodeAndTheLoserStopped() {
        boot(
                nodes(2),
                (task, node, attempt) -> new Programs.Behaviour(attempt == 1 ? 600 : 20, 0, 0));

        assertThat(run(job(task("a", 20))).seconds()).isBetween(60.0, 62.0);
        pass(1);
        assertThat(trials("a"))
                .extracting(Trial::node, Trial::hasSucceeded)
                .containsExactly(tuple("n1", false), tuple("n2", true));
        assertThat(trials("a").get(0).finish()).isFinite();
    }

    @Test
    public void aTaskThatKeepsTakingItsNodeDownIsStopped() {
        boot(nodes(2));
        cluster.submit("job", job(task("killer", 100).on("n2")));
        for (int crashes = 0; crashes < 8; crashes++) {
            pass(3);
            cluster.node("n2").crash();
            pass(10);
            cluster.node("n2").boot();
        }

        assertThat(finish("job").state()).isEqualTo(JobState.FAILED);
        assertThat(trials("killer")).hasSize(5);
        assertThat(view("job", "killer").reason()).contains("the task may be the cause");
    }
}
