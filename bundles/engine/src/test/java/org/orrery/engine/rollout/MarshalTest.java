package org.orrery.engine.rollout;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.Test;
import org.orrery.protocol.cluster.NodeView.State;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.model.Upgrade;
import org.orrery.protocol.model.Uptake;
import org.orrery.protocol.model.Uptake.Stage;

/** n1 is the mapper, n2 another candidate, and n3 and n4 are workers. */
public class MarshalTest {
    private static final Duration PATIENCE = Duration.ofSeconds(100);
    private static final List<String> NODES = List.of("n1", "n2", "n3", "n4");

    private final Map<String, Uptake> uptakes = new HashMap<>();
    private final Map<String, State> states = new HashMap<>();
    private Marshal marshal = new Marshal("n1", PATIENCE);
    private Rollout rollout = fresh(List.of(), null);
    private long nowNanos;

    private static Rollout fresh(List<String> nodes, String soloist) {
        return new Rollout(
                "r",
                1,
                new Upgrade("x", null, null, nodes, "owner", ""),
                soloist,
                Upgrade.State.ROLLING,
                List.of(),
                null,
                null);
    }

    private Rollout say(Stage stage, String... nodes) {
        Stream.of(nodes)
                .forEach(
                        node ->
                                uptakes.put(
                                        node,
                                        new Uptake(
                                                "r",
                                                stage,
                                                stage == Stage.FAILED ? "it broke" : null)));
        return after(Duration.ZERO);
    }

    private Rollout after(Duration time) {
        nowNanos += time.toNanos();
        rollout =
                marshal.advance(
                        rollout,
                        NODES.stream()
                                .map(
                                        id ->
                                                new Participant(
                                                        id,
                                                        id.compareTo("n3") < 0,
                                                        states.getOrDefault(id, State.UP),
                                                        uptakes.get(id)))
                                .toList(),
                        nowNanos);
        return rollout;
    }

    private Rollout lose(String... nodes) {
        Stream.of(nodes).forEach(node -> states.put(node, State.LOST));
        return after(Duration.ZERO);
    }

    @Test
    public void onceAllHaveTheFileAWorkerGoesFirstThenTheRestAndTheMapperLast() {
        assertThat(say(Stage.READY, "n1", "n2", "n3").admitted()).isEmpty();
        assertThat(say(Stage.READY, "n4").admitted()).containsExactly("n3");
        assertThat(say(Stage.PASSED, "n3").admitted()).containsExactly("n3", "n4", "n2");
        assertThat(say(Stage.PASSED, "n2").admitted()).doesNotContain("n1");
        assertThat(say(Stage.PASSED, "n4").admitted()).endsWith("n1");
        assertThat(say(Stage.PASSED, "n1").state()).isEqualTo(Upgrade.State.COMMITTED);
    }

    @Test
    public void aFirstNodeThatIsNeverHeardAgainStopsIt() {
        say(Stage.READY, "n1", "n2", "n3", "n4");
        assertThat(lose("n3").isOpen()).isTrue();
        assertThat(after(PATIENCE).cause())
                .isEqualTo("n3: it has not been heard since its trial began");
    }

    @Test
    public void aLaterOneIsWaitedForAndThenLeftToCatchUp() {
        say(Stage.READY, "n1", "n2", "n3", "n4");
        say(Stage.PASSED, "n3");
        lose("n4");
        assertThat(say(Stage.PASSED, "n2").admitted()).doesNotContain("n1");
        after(PATIENCE);
        assertThat(say(Stage.PASSED, "n1").state()).isEqualTo(Upgrade.State.COMMITTED);
    }

    @Test
    public void aTransferMayTakeAnyTimeButOneThatKeepsFailingStopsIt() {
        say(Stage.READY, "n1", "n2", "n3");
        say(Stage.FETCHING, "n4");
        assertThat(after(PATIENCE.multipliedBy(9)).isOpen()).isTrue();
        uptakes.put("n4", new Uptake("r", Stage.FETCHING, "no route"));
        after(Duration.ZERO);
        assertThat(after(PATIENCE).cause()).isEqualTo("n4: it cannot get the file from any node");
    }

    @Test
    public void aMapperThatIsCutOffDecidesNothingUnlessItBeganAlone() {
        lose("n2", "n3", "n4");
        say(Stage.READY, "n1");
        assertThat(after(PATIENCE.multipliedBy(9))).isEqualTo(fresh(List.of(), null));

        rollout = fresh(List.of(), "n1");
        assertThat(after(Duration.ZERO).admitted()).containsExactly("n1");
    }

    @Test
    public void onlyTheNamedNodesCount() {
        rollout = fresh(List.of("n2"), null);
        assertThat(say(Stage.READY, "n2").admitted()).containsExactly("n2");
        assertThat(say(Stage.PASSED, "n2").state()).isEqualTo(Upgrade.State.COMMITTED);
    }

    @Test
    public void whateverHappensItEndsAndIsCommittedOnlyIfEveryNodeInReachHasPassed() {
        Set<Upgrade.State> ends = new HashSet<>();
        for (int seed = 0; seed < 500; seed++) {
            Random random = new Random(seed);
            uptakes.clear();
            states.clear();
            rollout = fresh(List.of(), null);
            for (int step = 0; rollout.isOpen(); step++) {
                assertThat(step).as("seed %d", seed).isLessThan(2_000);
                stir(random);
                Rollout before = rollout;
                after(Duration.ofSeconds(random.nextInt(10)));
                assertThat(rollout.equals(before) || rollout.supersedes(before))
                        .as("seed %d", seed)
                        .isTrue();
                assertThat(
                                rollout.admitted().size() <= 1
                                        || uptakes.values().stream()
                                                .anyMatch(said -> said.stage() == Stage.PASSED))
                        .as("seed %d", seed)
                        .isTrue();
            }
            ends.add(rollout.state());
            if (rollout.state() == Upgrade.State.COMMITTED) {
                assertThat(NODES)
                        .as("seed %d", seed)
                        .allMatch(
                                node ->
                                        states.get(node) == State.LOST
                                                || uptakes.get(node).stage() == Stage.PASSED);
            }
        }
        assertThat(ends).hasSize(2);
    }

    private void stir(Random random) {
        String node = NODES.get(random.nextInt(NODES.size()));
        int luck = random.nextInt(20);
        if (luck == 0) {
            marshal = new Marshal(node, PATIENCE);
        } else if (luck < 3) {
            states.put(node, List.of(State.values()).get(random.nextInt(3)));
        } else if (!uptakes.containsKey(node)) {
            uptakes.put(node, new Uptake("r", Stage.READY, null));
        } else if (rollout.admitted().contains(node) && uptakes.get(node).stage() == Stage.READY) {
            uptakes.put(node, new Uptake("r", luck == 3 ? Stage.FAILED : Stage.PASSED, "why"));
        }
    }
}
