package org.orrery.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;
import org.orrery.api.model.Device;
import org.orrery.api.model.Job;
import org.orrery.api.model.Member;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.OpenJob;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Snapshot;

public class GangPlanTest {
    private static final Network NETWORK =
            new Network(
                    List.of(
                            node("n1"),
                            node("n2"),
                            node("n3")
                                    .with(
                                            List.of(
                                                    new Device(
                                                            Device.FPGA,
                                                            "0",
                                                            "0",
                                                            null,
                                                            0,
                                                            0,
                                                            null)))),
                    List.of());

    private static final Job JOB =
            job(task("wide", mode(2, 0, 4), mode(2, 1, 2)), task("small", mode(1, 0, 3)));

    private static final TaskId WIDE = new TaskId("j", "wide");
    private static final TaskId SMALL = new TaskId("j", "small");

    @Test
    public void aGangMustHaveTheShapeOfItsMode() {
        Problem problem = new Problem(Snapshot.of(JOB, NETWORK));

        assertThat(fault(problem, wide(0, "n1", "n2"))).isEmpty();
        assertThat(fault(problem, wide(1, "n1", "n3"))).isEmpty();
        assertThat(fault(problem, wide(0, "n1")))
                .hasValue("j/wide must be placed on exactly 2 different nodes");
        assertThat(fault(problem, wide(0, "n1", "n1")))
                .hasValue("j/wide must be placed on exactly 2 different nodes");
        assertThat(fault(problem, wide(1, "n3", "n1")))
                .hasValue("j/wide cannot run on n1: no device 'fpga'");
    }

    @Test
    public void aGangGetsARunningTasksRoomOnlyByPreemptingIt() {
        Problem problem = withSmallRunningOn("n2");
        Placement wide = wide(0, "n1", "n2");
        Plan.Preemption preemption = new Plan.Preemption(SMALL, WIDE);

        assertThat(fault(problem, wide)).hasValue("j/wide overbooks n2");
        assertThat(fault(problem, wide, preemption)).isEmpty();
        assertThat(fault(problem, wide, preemption, preemption))
                .hasValue("j/small is preempted twice");
        assertThat(fault(problem, wide, new Plan.Preemption(WIDE, WIDE)))
                .hasValue("j/wide is preempted, but is not running");
        assertThat(fault(problem, wide, new Plan.Preemption(SMALL, SMALL)))
                .hasValue("j/small is preempted for j/small, which is not placed");
    }

    @Test
    public void noChoiceOfNodesFinishesBeforeTheOneThatIsFound() {
        for (int seed = 0; seed < 200; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            Problem problem = new Problem(Snapshot.of(randomJob(random), randomNetwork(random)));
            Schedule schedule = new Schedule(problem);
            for (Vertex vertex : problem.vertices()) {
                Slot found = schedule.earliest(vertex, schedule.usualChoice(vertex));
                double least = tryAll(schedule, vertex, List.of());
                assertThat(found == null ? Double.POSITIVE_INFINITY : found.finish())
                        .as("seed %d, %s", seed, vertex.id())
                        .isEqualTo(least);
                Optional.ofNullable(found).ifPresent(schedule::place);
            }
            assertThat(PlanCheck.fault(problem, schedule.toPlan())).as("seed %d", seed).isEmpty();
        }
    }

    @Test
    public void aRehearsalAsksAgainAsEachTaskEnds() {
        Job job =
                job(
                        task("a", mode(3, 0, 4)),
                        task("b", mode(2, 0, 5)),
                        task("never", mode(4, 0, 1)));

        Plan plan =
                Rehearsal.of(
                        job,
                        NETWORK,
                        snapshot -> {
                            Problem problem = new Problem(snapshot);
                            Schedule schedule = new Schedule(problem);
                            for (Vertex vertex : problem.vertices()) {
                                Optional.ofNullable(schedule.earliest(vertex, node -> 0))
                                        .filter(slot -> slot.start() == 0)
                                        .ifPresent(schedule::place);
                            }
                            return new Plan(
                                    schedule.toPlan().placements(), true, List.of(), Map.of());
                        });

        assertThat(plan.placements())
                .extracting(each -> each.task().task(), Placement::start, Placement::finish)
                .containsExactly(tuple("a", 0.0, 4.0), tuple("b", 4.0, 9.0));
    }

    /** The least finish over every order of nodes that begins with these. */
    private static double tryAll(Schedule schedule, Vertex vertex, List<Integer> nodes) {
        if (nodes.size() == vertex.mode(0).members()) {
            Slot slot = schedule.earliestOn(vertex, 0, nodes, 0);
            return slot == null ? Double.POSITIVE_INFINITY : slot.finish();
        }
        return IntStream.range(0, schedule.problem().nodes().size())
                .filter(node -> !nodes.contains(node))
                .mapToDouble(
                        node ->
                                tryAll(
                                        schedule,
                                        vertex,
                                        Stream.concat(nodes.stream(), Stream.of(node)).toList()))
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    private static Job randomJob(SplittableRandom random) {
        return job(
                IntStream.range(0, 8)
                        .mapToObj(
                                number -> {
                                    int members = 1 + random.nextInt(3);
                                    return task(
                                            "t" + number,
                                            mode(
                                                    members,
                                                    random.nextInt(2) * random.nextInt(members + 1),
                                                    1 + random.nextInt(9)));
                                })
                        .toArray(Task[]::new));
    }

    private static Network randomNetwork(SplittableRandom random) {
        return new Network(
                IntStream.range(0, 5)
                        .mapToObj(
                                number ->
                                        new Node(
                                                        "n" + number,
                                                        1 << random.nextInt(3),
                                                        new Resources(
                                                                1 + random.nextInt(2), 0, Map.of()),
                                                        Set.of())
                                                .with(
                                                        random.nextBoolean()
                                                                ? List.of()
                                                                : List.of(
                                                                        new Device(
                                                                                Device.FPGA,
                                                                                "0",
                                                                                "0",
                                                                                null,
                                                                                random.nextInt(3),
                                                                                0,
                                                                                null))))
                        .toList(),
                List.of());
    }

    private static Problem withSmallRunningOn(String node) {
        OpenJob open =
                new OpenJob(
                        "j",
                        JOB,
                        1,
                        null,
                        Set.of("wide"),
                        Map.of(),
                        Map.of(),
                        Map.of(),
                        Map.of(),
                        Map.of());
        Snapshot.Running small =
                new Snapshot.Running(
                        "1-1",
                        SMALL,
                        0,
                        List.of(new Member(node, Resources.ONE_SLOT)),
                        1,
                        null,
                        1,
                        false);
        return new Problem(
                new Snapshot(
                        NETWORK,
                        1e9,
                        List.of(open),
                        List.of(small),
                        Plan.EMPTY,
                        Snapshot.Estimates.NONE,
                        0));
    }

    private static Optional<String> fault(
            Problem problem, Placement placement, Plan.Preemption... preemptions) {
        return PlanCheck.fault(
                problem, new Plan(List.of(placement), true, List.of(preemptions), Map.of()));
    }

    private static Placement wide(int mode, String... nodes) {
        Mode way = JOB.tasks().get(0).modes().get(mode);
        return new Placement(
                WIDE,
                mode,
                IntStream.range(0, nodes.length)
                        .mapToObj(rank -> new Member(nodes[rank], way.demandOf(rank)))
                        .toList(),
                0,
                4);
    }

    private static Node node(String id) {
        return new Node(id, 1, Resources.ONE_SLOT, Set.of());
    }

    private static Mode mode(int members, int fpgas, double seconds) {
        return new Mode(
                "mode",
                members,
                fpgas,
                null,
                List.of(),
                List.of(),
                List.of(),
                Resources.ONE_SLOT,
                seconds,
                Map.of(),
                0);
    }

    private static Task task(String id, Mode... modes) {
        return new Task(id, null, List.of(), List.of(modes), List.of(), Map.of(), 0, null, false);
    }

    private static Job job(Task... tasks) {
        return new Job("j", Priority.MEDIUM, null, Map.of(), List.of(tasks), Map.of());
    }
}
