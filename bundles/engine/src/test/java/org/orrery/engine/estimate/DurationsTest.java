package org.orrery.engine.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.estimate.Prospect;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.Footprint;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Profile;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Snapshot;
import org.orrery.planning.Problem;
import org.orrery.planning.Vertex;

public class DurationsTest {
    private static final Node SLOW = node("slow", 1, 1);
    private static final Node FAST = node("fast", 2, 1);
    private static final Node WIDE = node("wide", 1, 4);

    private final List<Profile> profiles = new ArrayList<>();
    private final List<Prospect> asked = new ArrayList<>();

    private static Node node(String id, double speed, int slots) {
        return new Node(id, speed, new Resources(slots, 0, Map.of()), Set.of());
    }

    private static Task task(String id, String command, Double seconds, String... inputs) {
        Mode mode =
                new Mode(
                        1,
                        List.of(command),
                        List.of(),
                        List.of(),
                        Resources.ONE_SLOT,
                        seconds,
                        Map.of());
        String item = id.contains(".") ? id.substring(id.indexOf('.') + 1) : null;
        return new Task(
                id,
                item,
                Stream.of(inputs).map(from -> new Input(from, null, 0)).toList(),
                List.of(mode),
                List.of(),
                Map.of(),
                0,
                null,
                false);
    }

    private static Job job(Task... tasks) {
        return new Job("survey", Priority.MEDIUM, null, Map.of(), List.of(tasks), Map.of());
    }

    private static Footprint busy(double seconds) {
        return new Footprint(0, seconds, seconds, seconds, 1, 0, 0);
    }

    private void ran(Job job, int task, Node node, Footprint... runs) {
        profiles.add(
                new Profile(
                        new Kinds(job).of(job.tasks().get(task), 0),
                        node.id(),
                        node.speed(),
                        node.capacity().slots(),
                        runs.length,
                        List.of(runs)));
    }

    private Snapshot.Estimates estimates(Job job, DurationEstimator estimator) {
        return Durations.estimate(
                Snapshot.of(job, new Network(List.of(SLOW, FAST, WIDE), List.of())),
                new Evidence(profiles, Map.of()),
                "plain",
                estimator);
    }

    private Estimate estimate(Job job, String task, Node node) {
        return estimates(
                        job,
                        prospect -> {
                            asked.add(prospect);
                            return OptionalDouble.of(prospect.alone().seconds());
                        })
                .find(new TaskId("survey", task), 0, node.id());
    }

    private static Estimate plain(double seconds, Estimate.Basis basis) {
        return new Estimate(seconds, seconds, basis, "plain");
    }

    @Test
    public void runsComeBeforeGuesses() {
        Job job = job(task("a", "x", 8.0), task("b", "y", 8.0), task("c", "z", null));
        ran(job, 0, SLOW, busy(30));

        assertThat(estimate(job, "a", SLOW)).isEqualTo(plain(30, Estimate.Basis.RUNS_HERE));
        assertThat(estimate(job, "b", FAST)).isEqualTo(plain(4, Estimate.Basis.STATED));
        assertThat(estimate(job, "c", SLOW)).isEqualTo(plain(1, Estimate.Basis.NOTHING));
    }

    @Test
    public void aFasterNodeShortensWorkButNotSleep() {
        Job job = job(task("a", "x", null));
        ran(job, 0, SLOW, new Footprint(0, 10, 4, 4, 1, 0, 0));

        assertThat(estimate(job, "a", FAST)).isEqualTo(plain(8, Estimate.Basis.RUNS_ELSEWHERE));
    }

    @Test
    public void moreCoresHelpAsFarAsThereAreThreads() {
        Job job = job(task("a", "x", null));
        ran(job, 0, SLOW, new Footprint(0, 12, 12, 12, 3, 0, 0));

        assertThat(estimate(job, "a", WIDE).seconds()).isEqualTo(4);
    }

    @Test
    public void whatTwoNodesHaveBothRunSaysMoreThanTheirStatedSpeeds() {
        Job job = job(task("a", "x", null), task("b", "y", null));
        ran(job, 0, SLOW, busy(10));
        ran(job, 0, FAST, busy(30));
        ran(job, 1, SLOW, busy(2));

        assertThat(estimate(job, "b", FAST).seconds()).isEqualTo(6);
    }

    @Test
    public void aChangedCommandGoesByTheOldOneUnlessItsTimeIsStated() {
        ran(job(task("a", "old", null)), 0, SLOW, busy(30));

        assertThat(estimate(job(task("a", "new", null)), "a", SLOW))
                .isEqualTo(plain(30, Estimate.Basis.SIMILAR_RUNS));
        assertThat(estimate(job(task("a", "new", 5.0)), "a", SLOW))
                .isEqualTo(plain(5, Estimate.Basis.STATED));
    }

    @Test
    public void anItemGoesByItsSiblingsUntilItHasRunItself() {
        Job job = job(task("see.x", "x", 1.0), task("see.y", "x", 1.0), task("see.z", "x", 1.0));
        ran(job, 0, SLOW, busy(10));
        ran(job, 1, SLOW, busy(20));

        assertThat(estimate(job, "see.y", SLOW)).isEqualTo(plain(20, Estimate.Basis.RUNS_HERE));
        assertThat(estimate(job, "see.z", SLOW)).isEqualTo(plain(15, Estimate.Basis.SIMILAR_RUNS));
    }

    @Test
    public void veryManyTasksOfOneStemAreOneKindButKeepGuessesThatTellThemApart() {
        IntFunction<Job> numbered =
                step ->
                        job(
                                IntStream.rangeClosed(0, Kinds.MAX_APART)
                                        .mapToObj(i -> task("t" + i, "x" + i, 1.0 + i * step))
                                        .toArray(Task[]::new));
        ran(numbered.apply(0), 0, SLOW, busy(30));

        assertThat(estimate(numbered.apply(0), "t7", SLOW))
                .isEqualTo(plain(30, Estimate.Basis.SIMILAR_RUNS));
        assertThat(estimate(numbered.apply(1), "t7", SLOW))
                .isEqualTo(plain(8, Estimate.Basis.STATED));
    }

    @Test
    public void aLearntOutputIsTheInputOfTheNextTaskAndTheSizeOfTheEdge() {
        Job job = job(task("a", "x", null), task("b", "y", null, "a"));
        ran(job, 0, SLOW, new Footprint(0, 1, 1, 1, 1, 0, 3_000_000));
        ran(
                job,
                1,
                SLOW,
                new Footprint(1_000_000, 10, 0, 0, 1, 0, 0),
                new Footprint(2_000_000, 20, 0, 0, 1, 0, 0));
        Snapshot snapshot = Snapshot.of(job, new Network(List.of(SLOW), List.of()));

        assertThat(estimate(job, "b", SLOW).seconds()).isCloseTo(30, within(1e-6));
        assertThat(
                        new Problem(
                                        snapshot.withEstimates(
                                                List.of(),
                                                estimates(job, prospect -> OptionalDouble.of(1))))
                                .vertices()
                                .get(1)
                                .edges())
                .containsExactly(new Vertex.Edge(0, 3_000_000));
    }

    @Test
    public void aChainHasNoCompanionsAndAWideJobFillsTheSlots() {
        estimate(job(task("a", "x", null), task("b", "x", null, "a")), "a", WIDE);
        assertThat(asked).extracting(Prospect::companions).containsOnly(0.0);

        asked.clear();
        estimate(
                job(
                        IntStream.range(0, 30)
                                .mapToObj(i -> task("t" + i, "x", null))
                                .toArray(Task[]::new)),
                "t0",
                WIDE);
        assertThat(asked.subList(0, 3))
                .extracting(Prospect::companions)
                .containsExactly(0.0, 0.0, 3.0);
    }

    @Test
    public void nonsenseIsDroppedAndALesserEstimatorFillsTheGaps() {
        Job job = job(task("a", "x", null));
        Map<Node, Double> answers = Map.of(SLOW, Double.NaN, FAST, -1.0, WIDE, 7.0);

        Snapshot.Estimates merged =
                Durations.merge(
                        estimates(job, prospect -> OptionalDouble.of(answers.get(prospect.node()))),
                        estimates(job, prospect -> OptionalDouble.of(2)));

        assertThat(merged.times().get(new Snapshot.Way(new TaskId("survey", "a"), 0)).values())
                .extracting(Estimate::seconds)
                .containsExactlyInAnyOrder(2.0, 2.0, 7.0);
    }
}
