package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.orrery.protocol.mission.Buffer.WhenFull.DROP_OLDEST;
import static org.orrery.protocol.mission.Buffer.WhenFull.WAIT;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;
import org.orrery.api.model.Digest;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.formats.files.Mockup;
import org.orrery.formats.files.Weather;
import org.orrery.protocol.history.Logbook;

/** Missions through losses and partitions, and over a long time. */
public class MissionUpkeepTest extends MissionScenario {
    @Test
    public void theStreamGoesOnWithoutALostNodesItemsAndTakesThemUpOnItsReturn() {
        fly(
                new Draft()
                        .watch("raw", 100, WAIT, "n2", "n3")
                        .application("a", task("a", 5).on("n1"))
                        .reads("raw", 2)
                        .deliversOn("n1"));
        put("n2", 1, 6);
        pass(1);
        cluster.node("n2").crash();
        put("n3", 7, 10);
        pass(60);
        assertThat(delivered("n1")).containsAll(names(7, 10));
        assertThat(mission().buffers().get(0).outOfReach())
                .isEqualTo(10 - delivered("n1").size())
                .isPositive();

        cluster.node("n2").boot();
        pass(60);

        assertThat(delivered("n1")).containsExactlyInAnyOrderElementsOf(names(1, 10));
    }

    @Test
    public void aRunIsCommittedThoughItsResultIsLostAndMadeAgainJustAsItWas() {
        // Replicas give the same output each time. At some of these moments it has become a lot.
        for (int step = 0; step < 20; step++) {
            fly(
                    new Draft()
                            .watch("raw", 100, WAIT, "n1")
                            .application("a", task("a", 1).replicas(2))
                            .reads("raw", 1)
                            .deliversOn("n1"));
            cluster.setConditions(new Conditions(0, 0, 0.1, 0, 15));
            put("n1", 1, 1);
            cluster.advanceUntil(
                    () -> cluster.trials().stream().anyMatch(Trial::hasSucceeded), LONG_ENOUGH);
            pass(step * 0.02);
            Digest result =
                    cluster.trials().stream()
                            .filter(Trial::hasSucceeded)
                            .findFirst()
                            .orElseThrow()
                            .output()
                            .digest();
            Stream.of("n1", "n2", "n3")
                    .map(cluster::node)
                    .filter(node -> node.stored().contains(result))
                    .forEach(node -> node.damage(result));
            pass(40);

            assertThat(application("a").committed()).as("step %d", step).isEqualTo(1);
        }
    }

    @Test
    public void aDrainedNodeHandsOverItsItems() {
        fly(
                new Draft()
                        .watch("raw", 100, WAIT, "n3")
                        .application("a", task("a", 1))
                        .reads("raw", 9)
                        .on("go")
                        .deliversOn("n1"));
        put("n3", 1, 3);
        pass(2);
        cluster.node("n3").setDraining(true);
        pass(5);
        assertThat(member("n3").toHandOver()).isZero();

        cluster.node("n3").crash();
        cluster.missions().trigger(Draft.NAME, "go");
        pass(60);

        assertThat(delivered("n1")).isEqualTo(names(1, 3));
    }

    @Test
    public void bothSidesOfAPartitionGoOnAndTheirDuplicatesAreCounted() {
        fly(
                new Draft()
                        .watch("raw", 100, WAIT, "n1")
                        .buffer("made", 100, WAIT)
                        .application("make", task("make", 1).on("n1"))
                        .reads("raw", 6)
                        .after(6)
                        .writes("made")
                        .application("use", task("use", 1))
                        .reads("made", 6)
                        .on("go")
                        .deliversOn("n1"));
        put("n1", 1, 6);
        pass(10);
        cutOff("n1", true);
        pass(60);

        cluster.mapperIds()
                .forEach(
                        id ->
                                cluster.node(id)
                                        .mapper()
                                        .orElseThrow()
                                        .tell(new MapperEvent.Triggered(Draft.NAME, "go", id)));
        pass(30);
        cluster.strike(Weather.Kind.CUT, List.of("n1"), List.of("n2", "n3"), false);
        pass(60);

        assertThat(application("use").committed()).isEqualTo(12);
        assertThat(application("use").duplicates()).isEqualTo(6);
        // The two results of an item differ only in their own ids.
        assertThat(
                        cluster.node("n1").folders().delivered().stream()
                                .map(name -> name.substring(0, name.lastIndexOf('@'))))
                .hasSize(12)
                .containsOnly(
                        cluster.node("n1").folders().delivered().stream()
                                .limit(6)
                                .map(name -> name.substring(0, name.lastIndexOf('@')))
                                .toArray(String[]::new));
    }

    @Test
    public void whatNodesKeepDoesNotGrowWithTheItemsThatHavePassed() {
        boot(setup(nodes(3), Programs.AS_GUESSED));
        Draft draft =
                new Draft()
                        .watch("raw", 40, DROP_OLDEST, "n2")
                        .application("a", task("a", 1))
                        .reads("raw", 20)
                        .deliversOn("n3");
        start(draft);
        cluster.missions().poison(item -> item.path().endsWith("000"));
        cluster.missions()
                .feed(
                        Draft.NAME,
                        draft.mission().buffers().get(0),
                        new Mockup.Sensor(25_000, 1_000, Map.of()),
                        20_000);
        pass(400);
        int halfWay = remembered();

        pass(400);
        int atTheEnd = remembered();

        assertThat(application("a").dropped()).isPositive();
        assertThat(mission().buffers().get(0).arrived()).isGreaterThan(19_900);
        assertThat(atTheEnd).isLessThan(halfWay * 5 / 4);
    }

    /** The most, over some seconds, that the nodes' stores and the last logbook hold. */
    private int remembered() {
        return IntStream.range(0, 30)
                .map(
                        second -> {
                            pass(1);
                            return Stream.of("n1", "n2", "n3")
                                            .mapToInt(id -> cluster.node(id).stored().size())
                                            .sum()
                                    + cluster.node("n3").disk.journal().stream()
                                                    .filter(Logbook.class::isInstance)
                                                    .reduce((earlier, later) -> later)
                                                    .orElseThrow()
                                                    .toString()
                                                    .length()
                                            / 20;
                        })
                .max()
                .orElseThrow();
    }
}
