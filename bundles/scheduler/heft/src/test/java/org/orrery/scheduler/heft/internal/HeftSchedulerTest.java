package org.orrery.scheduler.heft.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.Test;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Link;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.kit.SchedulerContract;
import org.orrery.planning.Heft;
import org.orrery.planning.PlanCheck;
import org.orrery.planning.Problem;

public class HeftSchedulerTest extends SchedulerContract {
    private static final Network TWO_NODES =
            new Network(
                    List.of(node("slow", 1, 1), node("fast", 2, 1)),
                    List.of(new Link("slow", "fast", 10)));

    private static Node node(String id, double speed, int slots) {
        return new Node(id, speed, new Resources(slots, 100, Map.of()), Set.of());
    }

    private static Task task(
            String id, double seconds, List<String> nodes, Resources demand, List<Input> inputs) {
        Mode mode = new Mode(1, List.of(), List.of(), List.of(), demand, seconds, Map.of());
        return new Task(id, null, inputs, List.of(mode), nodes, Map.of(), 0, null, false);
    }

    private static Task task(String id, double seconds, List<String> nodes, Input... inputs) {
        return task(id, seconds, nodes, Resources.ONE_SLOT, List.of(inputs));
    }

    private static Snapshot snapshot(Network network, List<Task> tasks) {
        return Snapshot.of(new Job("j", Priority.MEDIUM, null, Map.of(), tasks, Map.of()), network);
    }

    private static Plan plan(Snapshot snapshot) {
        List<Plan> proposals = new ArrayList<>();
        new HeftScheduler().plan(snapshot, Budget.NONE, proposals::add);
        return proposals.get(0);
    }

    @Test
    public void ranksFollowEquationOne() {
        List<Task> tasks =
                List.of(
                        task("a", 4, List.of()),
                        task("b", 8, List.of(), new Input("a", null, 10)),
                        task("c", 4, List.of("slow"), new Input("a", null, 50)));

        // Mean times are 3, 6 and 4, as only one node may run c. Mean transfers are 1 and 5.
        assertThat(Heft.upwardRanks(new Problem(snapshot(TWO_NODES, tasks))))
                .containsExactly(12, 6, 4);
    }

    @Test
    public void aLaterTaskIsInsertedIntoAGap() {
        Plan plan =
                plan(
                        snapshot(
                                TWO_NODES,
                                List.of(
                                        task("a", 10, List.of("slow")),
                                        task("b", 10, List.of("fast"), new Input("a", null, 20)),
                                        task("c", 4, List.of()))));

        assertThat(plan.placements())
                .extracting(
                        each ->
                                "%s %s %s-%s"
                                        .formatted(
                                                each.task().task(),
                                                each.node(),
                                                each.start(),
                                                each.finish()))
                .containsExactly("a slow 0.0-10.0", "c fast 0.0-2.0", "b fast 12.0-17.0");
    }

    @Test
    public void aTaskThatFitsNowhereIsLeftOutWithItsSuccessors() {
        Plan plan =
                plan(
                        snapshot(
                                TWO_NODES,
                                List.of(
                                        task("a", 1, List.of("gone")),
                                        task("b", 1, List.of(), new Input("a", null, 0)),
                                        task("c", 1, List.of()))));

        assertThat(plan.placements()).extracting(each -> each.task().task()).containsExactly("c");
    }

    @Test
    public void randomProblemsGetWholeAndSoundPlans() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            Network network =
                    new Network(
                            List.of(
                                    node("a", 1, 3),
                                    node("b", 0.3 + random.nextDouble(), 1),
                                    node("c", 2, 2)),
                            List.of(new Link("a", "b", 7), new Link("b", "c", 30)));
            List<Task> tasks = new ArrayList<>();
            while (tasks.size() < 30) {
                List<Input> inputs =
                        tasks.stream()
                                .filter(each -> random.nextInt(6) == 0)
                                .map(each -> new Input(each.id(), null, random.nextInt(50)))
                                .toList();
                double seconds = random.nextInt(4) == 0 ? 0 : random.nextDouble() * 10;
                tasks.add(
                        task(
                                "t" + tasks.size(),
                                seconds,
                                List.of(),
                                new Resources(1 + random.nextInt(3), random.nextInt(100), Map.of()),
                                inputs));
            }
            Snapshot snapshot = snapshot(network, tasks);
            Plan plan = plan(snapshot);

            assertThat(plan.placements()).as("seed %d", seed).hasSize(tasks.size());
            assertThat(PlanCheck.fault(new Problem(snapshot), plan)).as("seed %d", seed).isEmpty();
        }
    }

    @Override
    protected Scheduler scheduler() {
        return new HeftScheduler();
    }
}
