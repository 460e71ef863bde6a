package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.orrery.simulator.world.Sketch.job;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.model.Job;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.estimator.profile.internal.ProfileEstimator;
import org.orrery.planning.Heft;
import org.orrery.planning.Problem;
import org.orrery.scheduler.heft.internal.HeftScheduler;
import org.orrery.scheduler.search.internal.SearchScheduler;

/** The search for a better plan, while the first one runs. */
public class RefiningTest extends Scenario {
    private final List<Budget> budgets = new ArrayList<>();

    private void bootWith(Scheduler tried) {
        bootWith(tried, Map.of());
    }

    private void bootWith(Scheduler tried, Map<String, DurationEstimator> estimators) {
        Scheduler watched =
                (snapshot, budget, proposals) -> {
                    budgets.add(budget);
                    tried.plan(snapshot, budget, proposals);
                };
        boot(
                new Setup(nodes(2), Map.of("tried", watched), "tried", Programs.AS_GUESSED, 1)
                        .estimating(estimators)
                        .checked());
    }

    /** It takes HEFT 8 units, and can be done in 7. */
    private static Job uneven(double unit) {
        return job(
                task("root", unit),
                task("a", 3 * unit, "root"),
                task("b", 3 * unit, "root"),
                task("c", 2 * unit, "root"),
                task("d", 2 * unit, "root"),
                task("e", 2 * unit, "root"));
    }

    @Test
    public void aLongJobOnAnIdleClusterStartsByTheBetterPlan() {
        bootWith(new SearchScheduler());

        // The search takes 1% of HEFT's 80 s.
        assertThat(run(uneven(10)).seconds()).isCloseTo(70.8, within(0.01));
        assertThat(cluster.trials()).hasSize(6);
        assertThat(budgets.get(0)).isEqualTo(Budget.NONE);
        assertThat(budgets.get(1).steps()).isEqualTo(800_000);
    }

    @Test
    public void besideAnotherJobItStartsAtOnceAndIsSearchedForMeanwhile() {
        bootWith(new SearchScheduler());
        cluster.submit("other", job(task("short", 2)));

        assertThat(run(uneven(10)).seconds()).isCloseTo(70, within(0.01));

        assertThat(budgets).filteredOn(budget -> !budget.equals(Budget.NONE)).hasSize(1);
    }

    @Test
    public void aSchedulerThatDoesNotSearchHoldsNothingUp() {
        bootWith(new HeftScheduler());

        assertThat(run(uneven(10)).seconds()).isCloseTo(80, within(0.01));
    }

    @Test
    public void aJobWhoseTimesAreUnknownStartsAtOnce() {
        bootWith(new SearchScheduler());

        cluster.submit(
                "job",
                job(
                        IntStream.range(0, 40)
                                .mapToObj(i -> Sketch.unguessed("t" + i))
                                .toArray(Sketch[]::new)));
        pass(0.01);

        assertThat(cluster.trials()).hasSize(2);
        assertThat(budgets).containsOnly(Budget.NONE);
    }

    @Test
    public void aSmallJobIsNotWorthASearch() {
        bootWith(new SearchScheduler());
        assertThat(run(uneven(0.5)).seconds()).isCloseTo(4, within(0.01));
        assertThat(budgets).hasSizeGreaterThan(1).containsOnly(Budget.NONE);
    }

    @Test
    public void aPlanThatEventsHaveOvertakenIsDroppedAndSearchedForAgain() {
        bootWith(new SearchScheduler());
        cluster.submit("job", uneven(10));
        cluster.advanceUntil(
                () -> budgets.stream().anyMatch(budget -> budget.steps() != null), LONG_ENOUGH);
        cluster.submit("late", job(task("short", 2)));
        assertThat(finish("late").seconds()).isCloseTo(2, within(0.01));
        // It was held back until the other came.
        assertThat(finish("job").seconds()).isCloseTo(70.1, within(0.01));
        assertThat(budgets).filteredOn(budget -> !budget.equals(Budget.NONE)).hasSize(2);
    }

    @Test
    public void aBetterPlanThatCameTooLateForOneTaskIsNotKeptForTheRest() {
        bootWith(new SearchScheduler());
        cluster.submit("other", job(task("short", 2).needs("camera")));

        cluster.submit(
                "job",
                job(
                        task("first", 0.5).on("n2"),
                        task("a", 30),
                        task("b", 30, "first"),
                        task("c", 20),
                        task("d", 20),
                        task("e", 20),
                        task("last", 500, "a", "b", "c", "d", "e")));

        // The search moves b next to a, while the mapper has not heard that b has started.
        pass(0.25);
        cluster.radio().cut(List.of("n2"), List.of("n1"), true);
        pass(2.5);
        cluster.radio().cut(List.of("n2"), List.of("n1"), false);

        assertThat(finish("job").seconds()).isCloseTo(570, within(1.0));
    }

    @Test
    public void aClearChangeOfLoadEarnsAnotherSearch() {
        bootWith(new SearchScheduler(), Map.of("profile", new ProfileEstimator()));
        cluster.submit(
                "job",
                job(
                        Stream.of(Sketch.tasks(5, 20))
                                .map(task -> task.on("n1"))
                                .toArray(Sketch[]::new)));
        pass(8);
        budgets.clear();

        cluster.node("n1").setLoad(3);
        pass(20);

        assertThat(budgets).filteredOn(budget -> !budget.equals(Budget.NONE)).hasSize(1);
    }

    @Test
    public void nonsenseThatComesLaterIsRefusedToo() {
        bootWith(
                (snapshot, budget, proposals) -> {
                    Plan sound = Heft.schedule(new Problem(snapshot)).toPlan();
                    proposals.accept(sound);
                    if (budget.steps() != null) {
                        proposals.accept(
                                new Plan(
                                        sound.placements().stream()
                                                .map(
                                                        each ->
                                                                new Placement(
                                                                        each.task(),
                                                                        each.mode(),
                                                                        each.members(),
                                                                        0,
                                                                        0))
                                                .toList()));
                    }
                });
        cluster.submit("job", uneven(10));
        pass(20);
        assertThat(cluster.status().problems())
                .singleElement()
                .asString()
                .contains("tried gets no more time to search: its plan was refused");
        assertThat(finish("job").seconds()).isCloseTo(80.8, within(0.01));
    }
}
