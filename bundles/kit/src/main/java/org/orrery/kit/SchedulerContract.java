package org.orrery.kit;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.Assert;
import org.junit.Test;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Member;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.OpenJob;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.planning.PlanCheck;
import org.orrery.planning.Problem;
import org.orrery.planning.Rehearsal;

/** What a mapper relies on in a {@link Scheduler}. It says nothing of how short the plans are. */
public abstract class SchedulerContract extends Contract {
    private static final int SEEDS = 40;
    private static final int TASKS = 20;
    private static final int STEPS = 5000;

    /** The scheduler to be tested. */
    protected abstract Scheduler scheduler();

    @Test
    public void itHasAName() {
        assertNamed(scheduler());
    }

    @Test
    public void everyJobIsPlannedToItsEnd() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            Job job = Samples.job(random, TASKS);
            String what = "seed " + seed;
            Plan whole =
                    Rehearsal.of(job, Samples.network(random), snapshot -> plan(what, snapshot));
            assertEquals(what + ": the tasks that are placed", TASKS, whole.placements().size());
        }
    }

    @Test
    public void itPlansAroundWorkUnderWayAndANodeThatIsClosed() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            Job job = Samples.job(random, TASKS);
            Network network = Samples.network(random);
            List<Node> nodes =
                    network.nodes().stream()
                            .map(
                                    node ->
                                            node.id().equals("n3")
                                                    ? node.closed("it is draining")
                                                    : node)
                            .toList();
            plan("seed " + seed, begun(job, new Network(nodes, network.links())));
        }
    }

    @Test
    public void aTaskThatFitsNowhereHoldsUpOnlyItsSuccessors() {
        Job job =
                Samples.job(
                        List.of(
                                Samples.task("stuck", List.of(), List.of("gone")),
                                Samples.task(
                                        "next", List.of(new Input("stuck", null, 1)), List.of()),
                                Samples.task("free", List.of(), List.of())));
        Plan plan = plan("with a node gone", Snapshot.of(job, Samples.network(new Random(0))));
        assertEquals(
                List.of("free"),
                plan.placements().stream().map(each -> each.task().task()).toList());
    }

    @Test
    public void withNoNodeItProposesAnEmptyPlan() {
        Snapshot bare =
                Snapshot.of(Samples.job(new Random(0), TASKS), new Network(List.of(), List.of()));
        assertEquals(List.of(), plan("with no node", bare).placements());
    }

    @Test
    public void itKeepsNothingBetweenCalls() {
        Scheduler scheduler = scheduler();
        Snapshot snapshot = sample(0, TASKS);
        Plan first = plan(scheduler, "at first", snapshot, Budget.NONE);
        plan(scheduler, "in between", sample(1, 7), Budget.NONE);
        assertEquals(
                "the plan for the same snapshot, with no budget",
                first,
                plan(scheduler, "again", snapshot, Budget.NONE));
    }

    @Test
    public void withStepsItsPlanIsTheSameOnAnyNumberOfCores() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Snapshot snapshot = sample(seed, TASKS);
            String what = "seed " + seed;
            assertEquals(
                    what,
                    plan(scheduler(), what, snapshot, Budget.ofSteps(STEPS, 1)),
                    plan(scheduler(), what, snapshot, Budget.ofSteps(STEPS, 3)));
        }
    }

    private static Snapshot sample(int seed, int tasks) {
        Random random = new Random(seed);
        return Snapshot.of(Samples.job(random, tasks), Samples.network(random));
    }

    /** The job with its first task running on n1. */
    private static Snapshot begun(Job job, Network network) {
        Set<String> waiting =
                job.tasks().stream().skip(1).map(Task::id).collect(Collectors.toSet());
        OpenJob open =
                new OpenJob(
                        "j", job, 2, null, waiting, Map.of(), Map.of(), Map.of(), Map.of(),
                        Map.of());
        Snapshot.Running running =
                new Snapshot.Running(
                        "a",
                        new TaskId("j", "t0"),
                        0,
                        List.of(new Member("n1", Resources.ONE_SLOT)),
                        2,
                        8.0,
                        2,
                        false);
        return new Snapshot(
                network,
                10,
                List.of(open),
                List.of(running),
                Plan.EMPTY,
                Snapshot.Estimates.NONE,
                0);
    }

    private Plan plan(String what, Snapshot snapshot) {
        return plan(scheduler(), what, snapshot, Budget.ofSteps(STEPS, 1));
    }

    private static Plan plan(Scheduler scheduler, String what, Snapshot snapshot, Budget budget) {
        List<Plan> proposals = new CopyOnWriteArrayList<>();
        scheduler.plan(snapshot, budget, proposals::add);
        assertFalse(what + ": it proposed nothing", proposals.isEmpty());
        for (Plan proposal : proposals) {
            PlanCheck.fault(new Problem(snapshot), proposal)
                    .ifPresent(fault -> Assert.fail(what + ": " + fault));
        }
        return proposals.get(proposals.size() - 1);
    }
}
