package org.orrery.scheduler.search.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.orrery.scheduler.search.internal.Problems.equalNodes;
import static org.orrery.scheduler.search.internal.Problems.job;
import static org.orrery.scheduler.search.internal.Problems.snapshot;
import static org.orrery.scheduler.search.internal.Problems.task;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.Test;
import org.orrery.api.model.Job;
import org.orrery.api.model.Network;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Task;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.kit.Samples;
import org.orrery.kit.SchedulerContract;
import org.orrery.planning.Heft;
import org.orrery.planning.PlanCheck;
import org.orrery.planning.Problem;

public class SearchSchedulerTest extends SchedulerContract {
    private static final Budget STEPS = Budget.ofSteps(20_000, 2);

    @Override
    protected Scheduler scheduler() {
        return new SearchScheduler();
    }

    private List<Plan> proposals(Snapshot snapshot, Budget budget) {
        List<Plan> proposals = new ArrayList<>();
        scheduler().plan(snapshot, budget, proposals::add);
        proposals.forEach(
                plan -> assertThat(PlanCheck.fault(new Problem(snapshot), plan)).isEmpty());
        return proposals;
    }

    /** When each job ends, in HEFT's plan and then in any better one. */
    private List<List<Double>> ends(Snapshot snapshot) {
        return proposals(snapshot, STEPS).stream()
                .map(
                        plan ->
                                snapshot.jobs().stream()
                                        .map(
                                                job ->
                                                        plan.placements().stream()
                                                                .filter(
                                                                        each ->
                                                                                each.task()
                                                                                        .job()
                                                                                        .equals(
                                                                                                job
                                                                                                        .id()))
                                                                .mapToDouble(Placement::finish)
                                                                .max()
                                                                .orElseThrow())
                                        .toList())
                .toList();
    }

    private static Job threesAndTwos(int slots) {
        return job(
                Priority.MEDIUM,
                null,
                task("a", 3, slots),
                task("b", 3, slots),
                task("c", 2, slots),
                task("d", 2, slots),
                task("e", 2, slots));
    }

    @Test
    public void withNoBudgetItProposesHeftsPlanAlone() {
        Snapshot snapshot = snapshot(equalNodes(2, 1), threesAndTwos(1));
        assertThat(proposals(snapshot, Budget.NONE))
                .containsExactly(Heft.schedule(new Problem(snapshot)).toPlan());
    }

    @Test
    public void itBalancesNodesAndSlotsWhereLongestFirstDoesNot() {
        for (Snapshot snapshot :
                List.of(
                        snapshot(equalNodes(2, 1), threesAndTwos(1)),
                        snapshot(equalNodes(1, 2), threesAndTwos(1)),
                        snapshot(equalNodes(1, 5), threesAndTwos(2)))) {
            assertThat(ends(snapshot)).containsExactly(List.of(7.0), List.of(6.0));
        }
    }

    @Test
    public void itPacksTasksOfSeveralWidths() {
        Job mixed =
                job(
                        Priority.MEDIUM,
                        null,
                        task("a", 3, 1),
                        task("b", 3, 1),
                        task("c", 2, 1),
                        task("d", 2, 1),
                        task("e", 2, 1),
                        task("wide", 1, 2));
        assertThat(ends(snapshot(equalNodes(1, 2), mixed)))
                .containsExactly(List.of(8.0), List.of(7.0));
    }

    @Test
    public void aJobGivesWayToADeadlineOnlyIfThatIsAsUrgent() {
        for (int slots : List.of(1, 2)) {
            Job old = job(Priority.MEDIUM, null, task("long", 10, slots));
            Network network = equalNodes(1, slots);
            List<Double> inTurn = List.of(10.0, 11.0);
            assertThat(ends(snapshot(network, old, job(Priority.MEDIUM, 2.0, task("short", 1, 1)))))
                    .containsExactly(inTurn, List.of(11.0, 1.0));
            assertThat(ends(snapshot(network, old, job(Priority.LOW, 2.0, task("short", 1, 1)))))
                    .containsExactly(inTurn);
            assertThat(
                            ends(
                                    snapshot(
                                            network,
                                            old,
                                            job(Priority.MEDIUM, null, task("short", 1, 1)))))
                    .containsExactly(inTurn);
        }
    }

    @Test
    public void besideWorkUnderWayMostPlansGetShorterAndNoJobEndsLater() {
        int[] improved = new int[2];
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            Job second =
                    seed % 2 == 0 ? Problems.oneSlotTasks(random, 15) : Samples.job(random, 15);
            List<List<Double>> ends =
                    ends(
                            Problems.begun(
                                    Samples.network(random),
                                    Problems.oneSlotTasks(random, 15),
                                    second));
            improved[seed % 2] += ends.size() - 1;
            for (int job = 0; job < 2; job++) {
                assertThat(ends.get(ends.size() - 1).get(job))
                        .as("seed %d", seed)
                        .isLessThan(ends.get(0).get(job) + 1e-6);
            }
        }
        assertThat(Arrays.stream(improved)).allMatch(count -> count > 15);
    }

    @Test
    public void anotherSeedGivesAnotherPlan() {
        Random random = new Random(1);
        Snapshot snapshot = snapshot(Samples.network(random), Problems.oneSlotTasks(random, 60));
        assertThat(proposals(snapshot.withSeed(1), STEPS))
                .isEqualTo(proposals(snapshot.withSeed(1), STEPS))
                .isNotEqualTo(proposals(snapshot.withSeed(2), STEPS));
    }

    @Test
    public void aVastProblemIsNotSearched() {
        List<Task> tasks = new ArrayList<>(threesAndTwos(1).tasks());
        IntStream.range(0, 20_000).forEach(number -> tasks.add(task("t" + number, 0, 1)));
        assertThat(
                        proposals(
                                snapshot(equalNodes(2, 1), Samples.job(tasks)),
                                Budget.ofSteps(10_000_000, 2)))
                .hasSize(1);
    }

    @Test
    public void anInterruptEndsTheSearch() {
        Snapshot snapshot = snapshot(equalNodes(2, 1), threesAndTwos(1));
        scheduler()
                .plan(
                        snapshot,
                        Budget.ofSteps(Long.MAX_VALUE, 2),
                        first -> Thread.currentThread().interrupt());
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    public void aSmallProblemLeavesMostOfALongBudgetUnspent() {
        assertThat(
                        proposals(
                                snapshot(equalNodes(2, 1), threesAndTwos(1)),
                                Budget.of(Duration.ofDays(1), 2)))
                .extracting(Plan::makespan)
                .containsExactly(7.0, 6.0);
    }
}
