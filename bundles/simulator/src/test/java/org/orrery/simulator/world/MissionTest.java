package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.orrery.protocol.mission.Buffer.WhenFull.DROP_NEWEST;
import static org.orrery.protocol.mission.Buffer.WhenFull.DROP_OLDEST;
import static org.orrery.protocol.mission.Buffer.WhenFull.WAIT;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.Test;
import org.orrery.api.model.Link;
import org.orrery.api.model.Network;
import org.orrery.api.model.Priority;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.mission.Application;
import org.orrery.protocol.mission.Buffer;

/** When missions start their runs, and what becomes of each item. */
public class MissionTest extends MissionScenario {
    @Test
    public void eachReaderGetsEveryItemOnceInBatchesOfItsOwn() {
        fly(
                new Draft()
                        .watch("raw", 100, WAIT, "n1")
                        .application("eager", task("a", 1))
                        .reads("raw", 4)
                        .deliversOn("n2")
                        .application("patient", task("a", 1))
                        .reads("raw", 5)
                        .after(5)
                        .deliversOn("n3"));

        put("n1", 1, 12);
        pass(30);

        assertThat(delivered("n2")).containsExactlyElementsOf(names(1, 12));
        assertThat(delivered("n3")).containsExactlyElementsOf(names(1, 10));
        assertThat(application("patient").runs()).isEqualTo(2);
        assertThat(application("patient").waiting()).isEqualTo(2);
        assertThat(mission().buffers().get(0).items()).isEqualTo(2);
        assertThat(mission().peakBufferBytes()).isEqualTo(12_000);
    }

    @Test
    public void aPeriodKeepsItsBeatAndALateRunLeavesNoBacklog() {
        fly(
                new Draft()
                        .application("quick", task("quick", 1))
                        .every(10)
                        .application("slow", task("slow", 25))
                        .every(10)
                        .deadline(26));

        pass(95);

        double first = trials("quick").get(0).start();
        assertThat(trials("quick"))
                .extracting(trial -> Math.round(trial.start() - first))
                .containsExactly(0L, 10L, 20L, 30L, 40L, 50L, 60L, 70L, 80L, 90L);
        assertThat(application("slow").runs()).isEqualTo(3);
        assertThat(application("slow").missedDeadlines()).isEqualTo(2);
    }

    @Test
    public void eachEventStartsOneRunEvenThroughATakeover() {
        fly(new Draft().application("answer", task("a", 10).on("n3")).on("ping"));
        IntStream.range(0, 3).forEach(count -> cluster.missions().trigger(Draft.NAME, "ping"));
        pass(2);

        cluster.node("n1").crash();
        pass(100);

        assertThat(application("answer").runs()).isEqualTo(3);
        assertThat(trials("a")).hasSize(3);
    }

    @Test
    public void aFullBufferFollowsItsPolicyAndCountsItsDrops() {
        Map<Buffer.WhenFull, List<String>> survivors =
                Map.of(
                        DROP_OLDEST,
                        List.of("i1", "i8", "i9", "i10"),
                        DROP_NEWEST,
                        names(1, 4),
                        WAIT,
                        names(1, 10));
        survivors.forEach(
                (policy, expected) -> {
                    fly(
                            new Draft()
                                    .watch("raw", 4, policy, "n1")
                                    .application("a", task("a", 5))
                                    .reads("raw", 1)
                                    .deliversOn("n2"));
                    put("n1", 1, 1);
                    pass(1);
                    put("n1", 2, 10);
                    pass(3);
                    assertThat(mission().buffers().get(0).items()).isEqualTo(4);

                    pass(100);

                    assertThat(delivered("n2")).as("with %s", policy).isEqualTo(expected);
                    assertThat(application("a").dropped()).isEqualTo(10 - expected.size());
                    assertThat(mission().buffers().get(0).dropped())
                            .isEqualTo(10 - expected.size());
                });
    }

    @Test
    public void aWriterWaitsForRoomAndNodesShareTheRoomOfOneBuffer() {
        fly(
                new Draft()
                        .watch("raw", 5, WAIT, "n1", "n2", "n3")
                        .buffer("made", 3, WAIT)
                        .application("a", task("a", 1))
                        .reads("raw", 1)
                        .writes("made"));

        List.of("n1", "n2", "n3").forEach(node -> put(node, 1, 20));
        pass(60);

        // One run was under way when the buffer filled.
        assertThat(mission().buffers())
                .extracting(MissionView.BufferView::items)
                .containsExactly(5, 4);
        assertThat(application("a").waitsFor()).isEqualTo("room in made");
    }

    @Test
    public void anItemThatKeepsFailingIsSetAsideAndTheRestOfItsBatchGoesOn() {
        fly(
                new Draft()
                        .watch("raw", 100, WAIT, "n1")
                        .application("a", task("a", 1))
                        .reads("raw", 16)
                        .after(16)
                        .deliversOn("n2"));
        cluster.missions().poison(item -> item.path().equals("i7"));

        put("n1", 1, 32);
        pass(60);

        assertThat(delivered("n2")).hasSize(31).doesNotContain("i7");
        assertThat(application("a").setAside()).isEqualTo(1);
        assertThat(mission().setAside())
                .singleElement()
                .satisfies(
                        reject -> assertThat(reject.reason()).isEqualTo("task a: exit status 1"));
        assertThat(cluster.node("n1").folders().setAside())
                .extracting(Draft::root)
                .containsExactly("i7");
    }

    @Test
    public void aFillingBufferRaisesARunThatIsWaitingAlready() throws Refusal {
        boot("gang-preempt", nodes(1), Programs.AS_GUESSED);
        start(
                new Draft()
                        .watch("raw", 100, WAIT, "n1")
                        .application("a", task("a", 1))
                        .reads("raw", 100)
                        .priority(Priority.LOW, new Application.Raise(5, Priority.HIGH)));
        cluster.submit("job", Sketch.job(task("long", 1000)));
        pass(2);
        put("n1", 1, 4);
        pass(20);
        assertThat(application("a").runs()).isZero();

        put("n1", 5, 5);
        pass(5);

        assertThat(application("a").committed()).isPositive();
        assertThat(failures("job", "long"))
                .singleElement()
                .asString()
                .startsWith("preempted by m.a.");
        assertThat(application("a").priority()).isEqualTo(Priority.LOW);
    }

    @Test
    public void aPreemptedRunCommitsItsItemsOnce() {
        boot("gang-preempt", nodes(1), Programs.AS_GUESSED);
        start(
                new Draft()
                        .watch("raw", 100, WAIT, "n1")
                        .application("a", task("a", 10))
                        .reads("raw", 10)
                        .after(10)
                        .habit(true, Map.of())
                        .deliversOn("n1")
                        .application("urgent", task("urgent", 2))
                        .on("now")
                        .priority(Priority.HIGH));
        put("n1", 1, 10);
        pass(6.5);

        cluster.missions().trigger(Draft.NAME, "now");
        pass(30);

        assertThat(delivered("n1")).isEqualTo(names(1, 10));
        assertThat(application("a").preemptions()).isEqualTo(1);
        assertThat(trials("a").get(1).finish() - trials("a").get(1).start()).isBetween(3.99, 4.01);
    }

    @Test
    public void itemsStayWhereTheyArriveAndFilesCrossToANodeOnce() {
        fly(
                new Draft()
                        .watch("raw", 100, WAIT, "n2")
                        .application("rare", task("a", 1).on("n3").file("model"))
                        .ships("model", 1_000_000)
                        .reads("raw", 1)
                        .application("often", task("b", 1).on("n1"))
                        .every(5));

        for (int item = 1; item <= 30; item++) {
            put("n2", item, item);
            pass(40);
        }

        assertThat(application("rare").runs()).isEqualTo(30);
        assertThat(cluster.node("n3").bytesFetched()).isEqualTo(1_000_000 + 30 * 1_000);
    }

    @Test
    public void aRunGoesWhereItEndsSoonestWithItsItemsCounted() {
        boot(
                new Network(
                        List.of(
                                Sketch.node("n1", 1, 1),
                                Sketch.node("n2", 1, 1),
                                Sketch.node("n3", 4, 1)),
                        List.of(
                                new Link("n1", "n3", 1e6),
                                new Link("n2", "n3", 100),
                                new Link("n1", "n2", 100))));
        start(
                new Draft()
                        .watch("raw", 100, WAIT, "n1", "n2")
                        .application("a", task("a", 4))
                        .reads("raw", 1));

        put("n1", 1, 1);
        pass(20);
        put("n2", 2, 2);
        pass(20);

        assertThat(trials("a")).extracting(Trial::node).containsExactly("n3", "n2");
    }

    @Test
    public void aChangedMissionKeepsItsBuffersAndAStoppedOneStartsNothing() {
        fly(
                new Draft()
                        .watch("raw", 100, WAIT, "n1")
                        .application("old", task("old", 1000))
                        .reads("raw", 2));
        put("n1", 1, 6);
        pass(5);
        cluster.missions().stop(Draft.NAME, false);
        pass(5);
        put("n1", 7, 8);
        pass(60);
        assertThat(trials("old")).singleElement().matches(trial -> Double.isFinite(trial.finish()));
        assertThat(cluster.node("n1").folders().waiting()).isEqualTo(2);

        start(
                new Draft()
                        .watch("raw", 100, WAIT, "n1")
                        .application("new", task("new", 1))
                        .reads("raw", 3)
                        .deliversOn("n2"));
        pass(30);

        assertThat(delivered("n2")).isEqualTo(names(1, 8));
    }

    @Test
    public void aChangeCancelsOnlyTheRunsWhoseJobItChanges() {
        Function<Sketch, Draft> beside =
                changing ->
                        new Draft()
                                .watch("raw", 100, WAIT, "n1")
                                .application("same", task("same", 20))
                                .reads("raw", 9)
                                .application("changing", changing)
                                .reads("raw", 9);
        fly(beside.apply(task("hung", 1000)));
        put("n1", 1, 1);
        pass(5);

        start(beside.apply(task("mended", 1)));
        pass(20);

        assertThat(only("same").hasSucceeded()).isTrue();
        assertThat(application("changing").committed()).isEqualTo(1);
    }
}
