package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.orrery.simulator.world.Sketch.job;
import static org.orrery.simulator.world.Sketch.node;
import static org.orrery.simulator.world.Sketch.nodes;
import static org.orrery.simulator.world.Sketch.task;
import static org.orrery.simulator.world.Sketch.tasks;

import java.util.List;
import java.util.Map;
import org.junit.Test;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Link;
import org.orrery.api.model.Member;
import org.orrery.api.model.Network;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.model.TaskId;
import org.orrery.api.plan.Placement;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.scheduler.heft.internal.HeftScheduler;
import org.orrery.simulator.world.Programs.Behaviour;

public class MappingTest extends Scenario {
    @Test
    public void aDiamondTakesItsCriticalPath() {
        boot(nodes(2));
        JobView done =
                run(
                        job(
                                task("a", 10),
                                task("b", 20, "a"),
                                task("c", 30, "a"),
                                task("d", 5, "b", "c")));

        assertThat(done.state()).isEqualTo(JobState.DONE);
        assertThat(done.seconds()).isCloseTo(45, within(0.01));
        assertThat(done.results()).extracting(JobView.Result::task).containsExactly("d");
        assertThat(only("d").read().values())
                .containsExactly(only("b").output().digest(), only("c").output().digest());
    }

    @Test
    public void aSecondJobFitsIntoTheGapsOfTheFirst() {
        boot(nodes(2));
        cluster.submit(
                "first",
                job(
                        task("a", 10).on("n1"),
                        task("b", 10, "a").on("n2"),
                        task("c", 30, "a").on("n1")));
        pass(1);
        cluster.submit("second", job(task("short", 8.5), task("long", 12)));

        assertThat(finish("first").seconds()).isCloseTo(40, within(0.01));
        assertThat(only("short").finish()).isLessThan(only("b").start());
        assertThat(only("long").node()).isEqualTo("n2");
        assertThat(only("long").start()).isEqualTo(only("b").finish());
    }

    @Test
    public void anUrgentJobGoesAheadOfQueuedTasksAndDisplacesNone() {
        boot(setup(nodes(1), Programs.AS_GUESSED));
        cluster.submit("bulk", job(Priority.LOW, tasks(600, 0.2)));
        pass(0.1);
        cluster.submit("urgent", job(Priority.HIGH, task("now", 1)));

        assertThat(finish("urgent").seconds()).isCloseTo(1.1, within(0.01));
        assertThat(finish("bulk").state()).isEqualTo(JobState.DONE);
        assertThat(cluster.trials()).hasSize(601);
    }

    @Test
    public void aTaskThatNoNodeCanTakeSaysWhyAndHidesNothing() {
        boot(new Network(List.of(node("n1", 1, 1), node("n2", 1, 1, "gpu")), List.of()));
        cluster.node("n2").crash();
        pass(20);
        cluster.submit(
                "job",
                job(task("train", 5).needs("gpu"), task("use", 5, "train"), task("other", 5)));
        pass(30);

        assertThat(view("job", "train").reason())
                .isEqualTo("no node can take it (n1: no label 'gpu')");
        assertThat(view("job", "use").reason()).isEqualTo("waits for train");
        assertThat(view("job", "other").state()).isEqualTo(TaskView.State.DONE);

        cluster.node("n2").boot();
        assertThat(finish("job").state()).isEqualTo(JobState.DONE);
        assertThat(only("train").node()).isEqualTo("n2");
    }

    @Test
    public void tasksQueuedBehindAnOverrunMoveToIdleNodesAndRunOnce() {
        boot(
                nodes(2),
                (task, node, attempt) -> new Behaviour(task.id().equals("t0") ? 600 : 1, 0, 0));
        cluster.submit("job", job(tasks(10, 1)));
        pass(15);

        assertThat(view("job").tasks())
                .filteredOn(task -> task.state() == TaskView.State.DONE)
                .hasSize(9);
        assertThat(cluster.trials())
                .filteredOn(trial -> !trial.task().task().equals("t0"))
                .hasSize(9);
    }

    @Test
    public void aPlanThatComesTrueIsNotRedrawn() {
        boot(nodes(3));
        cluster.submit("job", job(tasks(9, 100)));
        pass(5);
        int published = cluster.radio().mapsPublished();
        pass(90);

        assertThat(cluster.radio().mapsPublished()).isEqualTo(published);
    }

    @Test
    public void aTaskIsNotMovedAwayFromATransferThatIsUnderWay() {
        boot(
                new Network(nodes(2).nodes(), List.of(new Link("n1", "n2", 1e6))),
                (task, node, attempt) ->
                        new Behaviour(
                                task.modes().get(0).guessedSeconds(node),
                                0,
                                task.id().equals("a") ? 100_000_000 : 0));

        run(
                job(
                        task("a", 1).on("n1"),
                        task("busy", 110, "a").on("n1"),
                        task("reader", 10).readsPartOf("a", 100_000_000)));

        assertThat(only("reader").node()).isEqualTo("n2");
        assertThat(only("reader").start() - only("a").finish()).isCloseTo(100, within(0.01));
    }

    @Test
    public void theWindowMovesOnBeforeANodeRunsDry() {
        boot(setup(nodes(2), Programs.AS_GUESSED));

        assertThat(run(job(tasks(2000, 0.0005))).seconds()).isCloseTo(0.5, within(0.01));
    }

    @Test
    public void aShippedFileCrossesToANodeOnceAndThenDrawsWorkThere() {
        boot(
                new Network(
                        List.of(node("n1", 1, 1), node("n2", 2, 1)),
                        List.of(new Link("n1", "n2", 1e6))));
        Map<String, Content> files =
                Map.of("model", new Content(Digest.of(new byte[1]), 100_000_000));

        cluster.submit("near", job(task("near", 10).file("model")).withFiles(files));
        finish("near");
        cluster.submit("forced", job(task("forced", 10).file("model").on("n2")).withFiles(files));
        assertThat(finish("forced").seconds()).isCloseTo(105, within(0.01));
        cluster.submit("cached", job(task("cached", 10).file("model")).withFiles(files));
        assertThat(finish("cached").seconds()).isCloseTo(5, within(0.01));

        assertThat(only("near").node()).isEqualTo("n1");
        assertThat(cluster.node("n2").bytesFetched()).isEqualTo(100_000_000);
    }

    @Test
    public void aSchedulerThatProposesNonsenseIsReplacedByTheLastGoodOne() {
        Scheduler reckless =
                (snapshot, budget, proposals) -> {
                    TaskId task = new TaskId(snapshot.jobs().get(0).id(), "b");
                    Member member = new Member("n9", Resources.ONE_SLOT);
                    proposals.accept(
                            new Plan(List.of(new Placement(task, 0, List.of(member), 0, 1))));
                };
        boot(
                new Setup(
                        nodes(1),
                        Map.of("heft", new HeftScheduler(), "reckless", reckless),
                        "heft",
                        Programs.AS_GUESSED,
                        1));
        run(job(task("a", 1)));
        cluster.tell(new MapperEvent.SchedulerChosen("reckless"));
        cluster.submit("second", job(task("b", 1)));
        pass(0.5);
        assertThat(view("second", "b").reason())
                .contains("second/b is placed on n9, which is not a node");

        assertThat(finish("second").state()).isEqualTo(JobState.DONE);
        assertThat(cluster.status().scheduler()).isEqualTo("heft");
        assertThat(cluster.status().problems())
                .singleElement()
                .asString()
                .contains("reckless failed", "heft has taken over");
    }

    @Test
    public void aRepeatedSubmissionMakesNoSecondJob() {
        boot(nodes(1));
        run(job(task("a", 1)));
        run(job(task("a", 1)));
        pass(5);

        assertThat(cluster.trials()).hasSize(1);
    }
}
