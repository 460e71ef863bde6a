package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Priority;
import org.orrery.engine.history.History;
import org.orrery.formats.files.Mockup;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.cluster.MissionView.ApplicationView;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Delivered;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.mission.Application;
import org.orrery.protocol.mission.Buffer.WhenFull;

/**
 * One mission that a seed decides: a pipeline of two stages beside a second reader, an alarm and a
 * periodic application, in a storm of any faults or through failovers alone. Afterwards its counts
 * are held against the files that were really delivered.
 */
final class SeededMission {
    private static final double STORM_SECONDS = 70;
    private static final Duration RECOVERY = Duration.ofMinutes(20);

    private final long seed;
    private final SplittableRandom random;
    private final List<String> ids;
    private final Setup setup;
    private final VirtualCluster cluster;
    private final boolean isStormy;
    private final boolean drops;
    private final int items;
    private final Set<String> poison = new TreeSet<>();
    private final String outlet;

    SeededMission(long seed) {
        this.seed = seed;
        this.random = new SplittableRandom(seed);
        Network network = Sketch.nodes(3 + random.nextInt(3));
        this.ids = network.nodes().stream().map(Node::id).toList();
        this.setup =
                new Setup(
                        network,
                        3,
                        random.nextInt(3) == 0,
                        Tuning.STANDARD,
                        Scenario.SCHEDULERS,
                        any(List.copyOf(Scenario.SCHEDULERS.keySet())),
                        Map.of(),
                        Programs.AS_GUESSED,
                        random.nextLong(),
                        true);
        this.cluster = new VirtualCluster(setup);
        this.isStormy = random.nextBoolean();
        this.drops = random.nextInt(4) == 0;
        this.items = 20 + random.nextInt(60);
        this.outlet = any(ids);
    }

    /** Runs it, and returns an account of the first broken promise, if any. */
    Optional<String> failure() {
        return SeededRun.account(seed, cluster, this::fly);
    }

    MissionView view() {
        return cluster.missions().view(Draft.NAME).orElseThrow();
    }

    private void fly() {
        Draft draft = draft();
        draft.startOn(cluster);
        require(cluster::hasAnswered, "the start is never confirmed");
        if (random.nextInt(3) == 0) {
            random.ints(2, 1, items + 1).forEach(number -> poison.add("raw" + number));
            cluster.missions().poison(item -> poison.contains(item.path()));
        }
        cluster.missions()
                .feed(
                        Draft.NAME,
                        draft.mission().buffers().get(0),
                        new Mockup.Sensor(1_000 * items / STORM_SECONDS, 1_000, Map.of()),
                        items);
        cluster.after(
                random.nextDouble() * STORM_SECONDS,
                () -> cluster.missions().trigger(Draft.NAME, "alarm"));
        if (isStormy) {
            new Storm(cluster, setup, random.split()).brew(STORM_SECONDS);
        } else {
            failOver();
        }
        cluster.advance(Duration.ofSeconds((long) STORM_SECONDS));
        cluster.setConditions(new Conditions(0, 0, 0.05, 0, 15));
        require(cluster::isWhole, "the nodes do not agree on one mapper");
        require(cluster::hasAnswered, "a trigger is never confirmed");
        cluster.advance(Duration.ofSeconds((long) Conditions.STRAGGLER_SECONDS));
        require(this::hasDrained, "the buffers never empty");
        audit();
        cluster.missions().stop(Draft.NAME, true);
        require(cluster::hasAnswered, "the stop is never confirmed");
        require(
                () -> ids.stream().allMatch(this::isRidOfItems),
                "a node keeps items that are spent");
    }

    /** The mapper goes down again and again, alone or with all others, and no link is ever cut. */
    private void failOver() {
        cluster.setConditions(new Conditions(0, 0, 0.01 + random.nextDouble() * 0.2, 0, 15));
        for (double at = random.nextDouble() * 10; at < STORM_SECONDS - 20; at += 25) {
            boolean takesAll = random.nextInt(3) == 0;
            boolean cutsPower = random.nextBoolean();
            double downSeconds = random.nextDouble() * 15;
            cluster.after(
                    at,
                    () ->
                            (takesAll ? ids : cluster.mapperIds())
                                    .stream()
                                            .map(cluster::node)
                                            .forEach(
                                                    node -> {
                                                        if (cutsPower) {
                                                            node.crash();
                                                        } else {
                                                            node.kill();
                                                        }
                                                        cluster.after(downSeconds, node::boot);
                                                    }));
        }
    }

    private void audit() {
        MissionView mission = view();
        assertThat(mission.buffers().get(0).arrived())
                .as("the items that arrived")
                .isEqualTo(items);
        for (MissionView.BufferView buffer : mission.buffers()) {
            assertThat(mission.applications())
                    .filteredOn(reader -> buffer.id().equals(reader.reads()))
                    .allSatisfy(
                            reader ->
                                    assertThat(
                                                    reader.committed()
                                                            + reader.dropped()
                                                            + reader.setAside()
                                                            - reader.duplicates())
                                            .as("the items that %s accounts for", reader)
                                            .isEqualTo(buffer.arrived()));
        }
        ApplicationView first = Draft.application(mission, "first");
        ApplicationView second = Draft.application(mission, "second");
        List<String> delivered =
                cluster.node(outlet).folders().delivered().stream().map(Draft::root).toList();
        long distinct = delivered.stream().distinct().count();
        assertThat(delivered)
                .as("what was delivered")
                .hasSize((int) second.made())
                .noneMatch(poison::contains);
        assertThat(items - distinct)
                .as("the items that never came through")
                .isLessThanOrEqualTo(
                        first.dropped() + first.setAside() + second.dropped() + second.setAside());
        assertThat(delivered.size() - distinct)
                .as("the items that came twice")
                .isLessThanOrEqualTo(first.duplicates() + second.duplicates());
        assertThat(
                        Draft.application(mission, "alarm").runs()
                                + Draft.application(mission, "alarm").failedRuns())
                .as("the alarm's runs")
                .isPositive();
        if (!isStormy
                && cluster.chronicle().entries().stream()
                        .noneMatch(entry -> entry.text().contains("steps down"))) {
            assertThat(delivered)
                    .as("what was delivered with never two mappers")
                    .doesNotHaveDuplicates();
        }
        if (!drops) {
            assertThat(distinct).as("the items that came through").isEqualTo(items - poison.size());
        }
    }

    private boolean hasDrained() {
        return ids.stream().allMatch(id -> cluster.node(id).folders().waiting() == 0)
                && cluster.missions()
                        .view(Draft.NAME)
                        .filter(
                                mission ->
                                        mission.buffers().stream()
                                                        .allMatch(buffer -> buffer.items() == 0)
                                                && mission.applications().stream()
                                                        .allMatch(
                                                                each ->
                                                                        each.undelivered() == 0
                                                                                && (each.running()
                                                                                                .isEmpty()
                                                                                        || each.id()
                                                                                                .equals(
                                                                                                        "tick"))))
                        .isPresent();
    }

    private boolean isRidOfItems(String node) {
        History history = new History();
        cluster.node(node).disk.journal().forEach(fact -> history.learn(fact, null, 0));
        return history.all(0).stream()
                .noneMatch(
                        fact ->
                                fact instanceof Lot
                                        || fact instanceof Delivered
                                        || (fact instanceof Holding holding
                                                && holding.asset().kind() == Asset.Kind.ITEMS));
    }

    private void require(BooleanSupplier condition, String otherwise) {
        double end = cluster.nowSeconds() + RECOVERY.toSeconds();
        while (!condition.getAsBoolean()) {
            assertThat(cluster.nowSeconds())
                    .withFailMessage(() -> otherwise + ": " + cluster.missions().view(Draft.NAME))
                    .isLessThan(end);
            cluster.advance(Duration.ofSeconds(1));
        }
    }

    private Draft draft() {
        WhenFull policy =
                drops ? any(List.of(WhenFull.DROP_OLDEST, WhenFull.DROP_NEWEST)) : WhenFull.WAIT;
        Sketch[] first =
                switch (random.nextInt(3)) {
                    case 0 -> new Sketch[] {Sketch.task("a", seconds())};
                    case 1 ->
                            new Sketch[] {
                                Sketch.task("a", 1).mode(1, 0, 2 * seconds()).mode(2, 0, seconds())
                            };
                    default ->
                            new Sketch[] {
                                Sketch.task("a", seconds()), Sketch.task("b", seconds(), "a")
                            };
                };
        return new Draft()
                .watch(
                        "raw",
                        4 + random.nextInt(40),
                        policy,
                        Stream.of(any(ids), any(ids)).distinct().toArray(String[]::new))
                .buffer("made", 4 + random.nextInt(40), policy)
                .application("first", first)
                .reads("raw", 1 + random.nextInt(12))
                .writes("made")
                .parallel(1 + random.nextInt(3))
                .habit(random.nextBoolean(), Map.of("alarm", 0.05))
                .application("second", Sketch.task("a", seconds()))
                .reads("made", 2 + random.nextInt(20))
                .deliversOn(outlet)
                .priority(Priority.LOW, new Application.Raise(10, Priority.HIGH))
                .application("other", Sketch.task("a", seconds()))
                .reads("raw", 100)
                .application("alarm", Sketch.task("a", 1).mode(2, 0, seconds()).mode(1, 0, 10))
                .on("alarm")
                .priority(Priority.HIGH)
                .deadline(3)
                .application("tick", Sketch.task("a", 0.1))
                .every(30);
    }

    private double seconds() {
        return 0.05 + 2 * random.nextDouble();
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
